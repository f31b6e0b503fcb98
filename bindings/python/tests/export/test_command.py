import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pxr import Usd

import upwell
from upwell import _usd

PROGRAM = Path(sys.executable).with_name("upwell")


def run(*arguments, **options):
    done = subprocess.run([PROGRAM, "export", *arguments], capture_output=True, text=True, **options)
    return done.returncode, done.stderr


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def test_the_command_writes_usd_with_its_own_python(harbour):
    Path("upwell.py").write_text("raise SystemExit('the working folder is no place to import from')")
    options = ["--out", "-o ut", "--frames", "2:9", "--first-number", "1", "--no-particles", "--voxel-size", "0.1"]
    status, said = run(harbour.folder, "--format", "usd", "--format", "vdb", *options, env={"PATH": ""})
    assert (status, said.splitlines()) == (
        0,
        [
            "warning: the bake's last frame is 3, so the export ends there",
            "Open -o ut/vdb/0001.vdb",
            "Open -o ut/usd/liquid_0001-0002.usdc",
        ],
    )
    assert files_in("-o ut") == ["upwell-exports.txt", "usd/liquid_0001-0002.usdc", "vdb/0001.vdb", "vdb/0002.vdb"]
    stage = Usd.Stage.Open("-o ut/usd/liquid_0001-0002.usdc")
    assert stage.GetPrimAtPath("/upwell/surface").GetAttribute("points").GetTimeSamples() == [1, 2]
    assert not stage.GetPrimAtPath("/upwell/particles")


def test_the_command_finds_openvdb_and_takes_a_folder_that_is_not_utf8(shot):
    for name in ("vdb", "usd"):
        assert run(shot.folder, "--format", name, "--out", b"caf\xe9", "--frames", "0", "--quiet") == (0, "")
    assert files_in(os.fsdecode(b"caf\xe9")) == ["upwell-exports.txt", "usd/liquid_0000-0000.usdc", "vdb/0000.vdb"]


def test_a_users_stage_is_not_replaced(shot):
    Path("mine/usd").mkdir(parents=True)
    Path("mine/usd/liquid.usdc").write_text("mine")
    status, said = run(shot.folder, "--format", "usd", "--out", "mine")
    assert (status, "liquid.usdc is in the way" in said) == (2, True)
    assert Path("mine/usd/liquid.usdc").read_text() == "mine"


def test_a_full_disk_is_one_error_and_keeps_the_earlier_stage(harbour):
    (path,) = upwell.export(harbour, "usd", out="here", particles=False, progress=False)
    earlier = path.read_bytes()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(earlier), len(earlier)))

    status, said = run(harbour.folder, "--format", "usd", "--out", "here", preexec_fn=limit)
    assert (status, len(said.splitlines()), said.startswith("error: cannot write")) == (1, 1, True), said
    assert files_in("here") == ["upwell-exports.txt", "usd/liquid.usdc"]
    assert path.read_bytes() == earlier


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_gives_130_and_no_stage(harbour, ending):
    arguments = [PROGRAM, "export", harbour.folder, "--format", "usd", "--out", "here", "--frames", "0:9"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("warning")
        process.send_signal(ending)
        assert (process.stderr.read(), process.wait()) == ("Interrupted before the stage was whole\n", 130)
    assert set(files_in("here")) <= {"upwell-exports.txt"}


def test_a_failure_after_a_save_leaves_no_part_of_the_stage(shot, monkeypatch):
    def add_surface(_mesh, _surface, _speed, time):
        if time == 1:
            assert "usd/.liquid.usdc.part" in files_in("here")
            raise KeyboardInterrupt
        return _usd.BYTES_BETWEEN_SAVES + 1

    monkeypatch.setattr(_usd, "_add_surface", add_surface)
    with pytest.raises(KeyboardInterrupt):
        upwell.export(shot, "usd", out="here", progress=False)
    assert files_in("here") == ["upwell-exports.txt"]


def test_without_usd_core_it_says_what_to_run(shot, monkeypatch):
    monkeypatch.setitem(sys.modules, "pxr", None)
    with pytest.raises(upwell.InputError, match=r"run `.*python.* -m pip install usd-core`"):
        upwell.export(shot, "obj", "usd", out="here")
    assert not Path("here").exists()


@pytest.mark.parametrize(
    ("formats", "options", "message"),
    [
        ([], {}, "one or more of the formats"),
        (["abc"], {}, "vdb, vtk, obj, usd"),
        (["obj"], {"frames": 1}, "the first and the last"),
        (["obj"], {"frames": (0, 1.5)}, "1.5 is no frame number"),
        (["obj"], {"frames": (-1, 1)}, "-1 is none of the frames"),
        (["obj"], {"first_number": 2**40}, "no frame number"),
    ],
)
def test_bad_arguments_are_refused(shot, formats, options, message):
    with pytest.raises(upwell.InputError, match=message):
        upwell.export(shot, *formats, out="here", progress=False, **options)
