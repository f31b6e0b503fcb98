"""New meshes for a bake, and its report."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from . import _core, keys
from ._arguments import count, frame_range
from ._bakes import Bake, folder_of
from ._machine import Backend, world_options
from ._progress import reporting
from ._scenes import overrides_of
from ._toml import Writer


def remesh(
    bake: Bake | str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    frames: tuple[int, int | None] = (0, None),
    progress: bool = True,
    backend: Backend = "auto",
    threads: int = 0,
    device: int | None = None,
    **options: Unpack[keys.Surface],
) -> Bake:
    """Meshes a bake's particles again, as `upwell surface` does. Keywords replace those of its `[surface]`.

    Its own meshes are replaced, unless `out` names a folder for a new bake. `frames` are the first and the last.
    """
    first, last = frame_range(frames)
    target = folder_of(bake) if out is None else Path(out)
    overrides = overrides_of(Writer(), {"surface": options})
    with reporting(progress) as report:
        _core.remesh(folder_of(bake), overrides, target, first, last, world_options(backend, threads, device), report)
    return Bake(target)


def write_report(
    bake: Bake | str | PathLike[str], *, out: str | PathLike[str] | None = None, pictures: int = 6, sketch: bool = False
) -> Path:
    """Writes one HTML page, as `upwell report` does, and returns its path. `sketch` never starts the renderer."""
    file = folder_of(bake) / "report.html" if out is None else Path(out)
    with reporting(progress=False) as report:
        _core.write_report(folder_of(bake), file, count("pictures", pictures), bool(sketch), report)
    return file
