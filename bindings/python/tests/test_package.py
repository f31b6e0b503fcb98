import ast
import importlib.metadata
import re
import runpy
from pathlib import Path

import upwell
from upwell import _core

EXAMPLES = Path(__file__).parents[3] / "examples" / "python"


def test_the_wheel_holds_the_package_its_types_and_the_command(command):
    files = {str(file) for file in importlib.metadata.files("upwell")}
    assert {"upwell/py.typed", "upwell/_core.pyi"} <= files
    outside = {Path(file).name for file in files if not file.startswith(("upwell/", "upwell-"))}
    assert outside == {"upwell", f"libupwell_vdb-{upwell.__version__}.so"}
    assert upwell.__version__ == importlib.metadata.version("upwell")
    assert upwell.__version__ in command("--version")


def members_of_stub(body):
    """Each class's members, and each function's number of arguments."""
    members = {}
    for node in body:
        if isinstance(node, ast.ClassDef):
            members[node.name] = members_of_stub(node.body)
        elif isinstance(node, ast.FunctionDef):
            members[node.name] = len(node.args.posonlyargs + node.args.args)
    return members


def members_of_module(scope):
    members = {}
    for name, value in vars(scope).items():
        function = value.fget if isinstance(value, property) else value
        if isinstance(value, type):
            members[name] = members_of_module(value)
        elif hasattr(function, "__nb_signature__"):
            members[name] = len(re.findall(r"\(self|\barg\d*:", function.__nb_signature__[0][0]))
    return members


def test_the_stub_matches_the_module():
    stub = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
    assert members_of_stub(stub.body) == members_of_module(_core)


def test_the_dam_break_example_runs(capsys):
    runpy.run_path(EXAMPLES / "dam_break.py")
    assert capsys.readouterr().out.splitlines()[-1].startswith("1.0 s: the front is at 2.00 m")


def test_the_notebook_example_runs():
    cells = runpy.run_path(EXAMPLES / "notebook.py")
    assert cells["pressures"].max() > 1000
    assert Path("particles.png").read_bytes().startswith(b"\x89PNG")
