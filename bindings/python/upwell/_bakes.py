"""Baking a scene into a folder, and reading such a folder."""

import csv
import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import _core, keys
from ._errors import InputError
from ._machine import Backend, world_options
from ._picture import Picture
from ._progress import reporting
from ._results import Particles, SurfaceMesh, Whitewater
from ._scenes import Setting, read_scene

_Table: TypeAlias = Literal["frames", "probes", "bodies", "loads", "poses"]
# Any other column holds floats.
_COLUMN_TYPES: dict[str, type] = {
    "name": str,
    **dict.fromkeys(["frame", "solid", "substeps", "particles", "pressure_iterations", "capped_solves"], int),
    **dict.fromkeys(["viscosity_iterations", "whitewater_particles", "whitewater_dropped", "limited_donors"], int),
}


class Frame:
    """One frame of a bake. Its files are read when they are asked for."""

    def __init__(self, core: _core.Bake, setting: Setting, number: int, time: float) -> None:
        self._core = core
        self._setting = setting
        self.number = number
        self.time = time

    def particles(self) -> Particles:
        """The bake needs `output.particles`."""
        return Particles(**self._core.particles(self.number))

    def whitewater(self) -> Whitewater:
        """Empty unless the scene enables it."""
        return Whitewater(**self._core.whitewater(self.number))

    def surface(self) -> SurfaceMesh:
        return SurfaceMesh(**self._core.surface(self.number))

    def render(self, *, camera: keys.Camera | None = None, **options: Unpack[keys.Render]) -> Picture:
        """As `World.render`."""
        return Picture(self._core.render(self.number, self._setting.with_options(render=options, camera=camera)))

    def __repr__(self) -> str:
        return f"<upwell.Frame {self.number} at {self.time:.6g} s>"

    def _repr_png_(self) -> bytes:
        return self.render()._repr_png_()


class Bake(Sequence[Frame]):
    """The frames that a bake had when it was opened. Frame 0 is the state before the first substep."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).absolute()
        core = _core.Bake(self.folder)
        setting = Setting(core.setting())
        self._frames = [Frame(core, setting, number, time) for number, time in enumerate(core.times())]

    def __len__(self) -> int:
        return len(self._frames)

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> list[Frame]: ...
    def __getitem__(self, index: int | slice) -> Frame | list[Frame]:
        return self._frames[index]

    def __repr__(self) -> str:
        return f"<upwell.Bake of {len(self)} frames in {self.folder}>"

    @property
    def report(self) -> dict[str, Any]:
        """The totals in report.json, which a run writes as it ends."""
        return dict(json.loads((self.folder / "report.json").read_bytes()))

    def table(self, name: _Table) -> dict[str, NDArray[Any]]:
        """The columns of one of the bake's CSV files, by their headings."""
        if name not in get_args(_Table):
            raise InputError(f"there is no table {name!r}; the tables are {', '.join(get_args(_Table))}")
        path = self.folder / f"{name}.csv"
        # A probe may have any name, also that of another table's column.
        types = {} if name == "probes" else _COLUMN_TYPES
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                columns = list(zip(*csv.reader(file), strict=True))
            return {heading: np.array(cells, dtype=types.get(heading, float)) for heading, *cells in columns}
        except (OSError, ValueError, csv.Error) as error:
            raise InputError(f"{path} is missing or damaged: {error}") from None


def open_bake(folder: str | PathLike[str]) -> Bake:
    """Opens a folder that `bake` or `upwell run` wrote, or is writing."""
    return Bake(folder)


def bake(
    scene: str | PathLike[str] | None = None,
    *,
    out: str | PathLike[str],
    overwrite: bool = False,
    resume: bool = False,
    progress: bool = True,
    text: str | None = None,
    backend: Backend = "auto",
    threads: int = 0,
    device: int | None = None,
    **tables: Unpack[keys.Scene],
) -> Bake:
    """Simulates a scene to its end into the folder `out`, as `upwell run` does. The scene is given as for a `World`.

    A folder that holds a bake is refused without `overwrite` or `resume`. After Ctrl-C it holds the frames that were
    finished, and a checkpoint from which `resume` goes on.
    """
    if overwrite and resume:
        raise InputError("give overwrite or resume, but not both")
    file = read_scene(scene, text, tables)
    with reporting(progress) as report:
        _core.bake(file, Path(out), bool(overwrite), bool(resume), world_options(backend, threads, device), report)
    return Bake(out)


def folder_of(bake: Bake | str | PathLike[str]) -> Path:
    return bake.folder if isinstance(bake, Bake) else Path(bake)
