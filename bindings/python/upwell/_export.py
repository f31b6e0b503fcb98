"""Writing a bake in other programs' formats."""

import shlex
import sys
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias, get_args
from warnings import warn

from tqdm import tqdm

from . import _core
from ._arguments import frame_number, frame_range
from ._bakes import Bake, folder_of
from ._errors import InputError, UpwellWarning

Format: TypeAlias = Literal["vdb", "vtk", "obj", "usd"]


def export(
    bake: Bake | str | PathLike[str],
    *formats: Format,
    out: str | PathLike[str] | None = None,
    frames: tuple[int, int | None] = (0, None),
    first_number: int | None = None,
    voxel_size: float | None = None,
    particles: bool = True,
    progress: bool = True,
) -> list[Path]:
    """Writes a bake as `upwell export` does, by default into its folder `export`, and returns the files to open.

    `frames` are the first and the last to write, and `first_number` is the number that the first of them gets.
    """
    if not formats or not all(name in get_args(Format) for name in formats):
        raise InputError(f"give one or more of the formats {', '.join(get_args(Format))}, and not {list(formats)}")
    if "usd" in formats and not find_spec("pxr"):
        raise InputError(f"USD needs Pixar's library; run `{shlex.quote(sys.executable)} -m pip install usd-core`")
    start, end = frame_range(frames)
    folder = folder_of(bake)
    exporter = _core.Exporter(folder)
    # A frame counts once for USD, and once for all other formats.
    passes = len({name == "usd" for name in formats})

    with tqdm(unit="frame", disable=not progress, leave=False) as bar:

        def report(_frame: int, last: int) -> None:
            bar.total = passes * (last - start + 1)
            bar.update()

        def write_usd(path: Path, first: int, last: int, number: int, surface: bool, points: bool) -> None:
            from ._usd import write_stage

            for frame in write_stage(path, exporter, range(first, last + 1), number, surface, points):
                report(frame, last)

        return exporter.export(
            formats,
            folder / "export" if out is None else out,
            start,
            end,
            frame_number("first_number", first_number),
            None if voxel_size is None else float(voxel_size),
            bool(particles),
            write_usd,
            report,
            lambda message: warn(message, UpwellWarning, stacklevel=3),
        )
