"""Runs the code in the docs against an installed copy. A page's blocks of one language are one program."""

import json
import os
import re
import shlex
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFIX, SCRATCH = (Path(argument).resolve() for argument in sys.argv[1:])

# These set the machine up, or need a window or another device. The other tests cover what they do.
NOT_RUN = re.compile(r"\./dev |sudo |cmake --install|python3 -m |\.venv/|bundle/|cross/|\S*upwell view|.*--device 1")

# The real command, with scenes cut down to 30 brief frames and pictures to a few pixels.
SHORTENED = """#!/bin/sh
brief="--set time.duration=0.003 --set time.fps=10000"
small="--set render.size=[16,9] --set render.samples=1"
case "$1 $2" in
  run*) exec {upwell} "$@" $brief ;;
  render*.toml) exec {upwell} "$@" $small --set time.duration=0 ;;
  render*) exec {upwell} "$@" $small $(echo "$*" | grep -q -e --frames || echo --frames 0) ;;
  *) exec {upwell} "$@" ;;
esac
"""

CORNERS = [(0, 0, 0), (0.2, 0, 0), (0, 0.2, 0), (0, 0, 0.2)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
SMALL_SCENE = "domain = { size = [1, 1, 1], resolution = 16 }\ntime.duration = 0.6\n"
WATER = "[[liquid]]\nbox = { min = [0, 0, 0], max = [0.5, 0.5, 1] }\n"


def animated_glb():
    corners = [value for face in FACES for corner in face for value in CORNERS[corner]]
    data = struct.pack("<44f", *corners, 0, 1, 0, 0, 0, 0, 0.5, 0)
    arrays = [(0, 12, "VEC3"), (144, 2, "SCALAR"), (152, 2, "VEC3")]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Bottle", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [
            {
                "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            {"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind}
            for offset, count, kind in arrays
        ],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def shell(command, folder):
    settings = {
        "HOME": str(folder),
        "PATH": f"{folder / 'build'}:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "LD_LIBRARY_PATH": str(PREFIX / "lib"),
    }
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env=os.environ | settings, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{folder.name} failed:\n{command}\n{done.stdout.decode()}{done.stderr.decode()}")


def furnish(folder):
    """Gives a folder the files that the docs take for the reader's own."""
    (folder / "build").mkdir(parents=True)
    (folder / "MyGame/Plugins").mkdir(parents=True)
    (folder / "build/upwell").write_text(SHORTENED.format(upwell=shlex.quote(str(PREFIX / "bin/upwell"))))
    (folder / "build/upwell").chmod(0o755)
    for name, target in {".local": PREFIX, "examples": ROOT / "examples", "bindings": ROOT / "bindings"}.items():
        (folder / name).symlink_to(target)
    for name in ["mine.toml", "pool.toml", "dam_break.toml"]:
        (folder / name).write_text(SMALL_SCENE + WATER)
    for name in ["bottle.obj", "rock.obj"]:
        lines = [f"v {x} {y} {z}" for x, y, z in CORNERS] + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in FACES]
        (folder / name).write_text("\n".join(lines) + "\n")
    (folder / "pour.glb").write_bytes(animated_glb())
    shell("upwell run dam_break.toml --quiet", folder)


def as_program(blocks, hoisted, opening, closing):
    lines = "".join(blocks).splitlines(keepends=True)
    head = [line for line in lines if re.match(hoisted, line)]
    return "".join([*head, opening, *(line for line in lines if line not in head), closing])


def run_page(language, blocks, folder):
    warnings = "-Wall -Werror -Wno-unused-variable -Wno-unused-but-set-variable"
    if language == "c":
        # The docs leave out most checks of a status.
        closing = "fputs(upw_last_error(), stderr); return upw_last_error()[0] != 0; }\n"
        (folder / "page.c").write_text(as_program(blocks, "#include", "int main(void) {\n", closing))
        shell(f"cc -std=c99 {warnings} page.c $(pkg-config --cflags --libs upwell); ./a.out", folder)
    elif language == "cpp":
        (folder / "page.cpp").write_text(as_program(blocks, "#include", "int main() {\n", "}\n"))
        shell(f"c++ -std=c++20 {warnings} page.cpp $(pkg-config --cflags --libs upwell-cpp); ./a.out", folder)
    elif language == "csharp":
        program = as_program(blocks, r"using [\w.]+;", "class Page { static void Main() {\n", "} }\n")
        (folder / "Page.cs").write_text(program)
        shell("mcs -out:Page.exe Page.cs bindings/csharp/src/*.cs; mono Page.exe", folder)
    elif language == "python":
        (folder / "page.py").write_text("".join(blocks))
        shell(f"{shlex.quote(sys.executable)} page.py", folder)
    elif language == "toml":
        for block in blocks:
            (folder / "page.toml").write_text(block if "[domain]" in block else SMALL_SCENE + block)
            shell("upwell check page.toml", folder)
    elif language == "sh":
        shell("\n".join(line for line in "".join(blocks).splitlines() if not NOT_RUN.match(line)), folder)
    else:
        sys.exit(f"{folder.name}: nothing here runs {language}")


pages = subprocess.run(["git", "ls-files", "*.md"], cwd=ROOT, check=True, capture_output=True, text=True).stdout
for page in pages.split():
    by_language = {}
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL):
        by_language.setdefault(language, []).append(block)
    # A block without a language shows output or a file's format.
    by_language.pop("", None)
    for language, blocks in by_language.items():
        folder = SCRATCH / f"{page.replace('/', '_')}_{language}"
        furnish(folder)
        run_page(language, blocks, folder)
        print(f"{page}: {len(blocks)} of {language}", flush=True)
