"""A running simulation."""

import math
from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any, Self, TypeVar, Unpack, overload
from warnings import warn

from numpy.typing import ArrayLike
from tqdm import tqdm

from . import _core, keys
from ._arguments import count, duration, number, vector
from ._errors import InputError, UpwellWarning, tidied
from ._items import Drain, ForceField, Inlet, Item, Solid
from ._machine import Backend, Device, world_options
from ._picture import Picture
from ._queries import ParticleQueries, Queries, Snapshot
from ._results import Particles, Profile, Stats, SurfaceMesh, Whitewater, to_stats
from ._scenes import Setting, read_scene

_SQUEEZE = 0.02

_ItemT = TypeVar("_ItemT", bound=Item)


class World(Queries, ParticleQueries):
    """A running simulation.

    `scene` is a scene file's path or an example's name, and `text` is a scene as TOML. The other keywords are the
    tables and lists of a scene file: they change that scene, or make one alone. `threads=0` takes every core, and
    `device` is a `Device.index`.

    Any thread may call anything. Calls take turns, and wait for a step that is under way. The queries, `snapshot` and
    `is_step_done` do not wait: they read the state before that step.
    """

    def __init__(
        self,
        scene: str | PathLike[str] | None = None,
        *,
        text: str | None = None,
        backend: Backend = "auto",
        threads: int = 0,
        device: int | None = None,
        **tables: Unpack[keys.Scene],
    ) -> None:
        self._adopt(_core.make_world(read_scene(scene, text, tables), world_options(backend, threads, device)))
        # Settling may have capped a solve.
        self._collect(self._core.stats())

    def _adopt(self, core: _core.World) -> None:
        self._core = core
        self._setting = Setting(core.setting())
        self._warned: set[str] = set()

    @classmethod
    def load_checkpoint(
        cls,
        source: str | PathLike[str] | bytes,
        *,
        backend: Backend = "auto",
        threads: int = 0,
        device: int | None = None,
    ) -> Self:
        """The world that `save_checkpoint` or a bake saved, from a file or from bytes, on any back end.

        Its items are found by name. Limits are not saved, and `stats` has probes and loads again after the next step.
        """
        options = world_options(backend, threads, device)
        world = cls.__new__(cls)
        if isinstance(source, str | PathLike):
            world._adopt(_core.load_from_file(source, options))
        elif isinstance(source, bytes | bytearray | memoryview):
            world._adopt(_core.load_from_bytes(bytes(source), options))
        else:
            raise InputError(f"give a checkpoint's path or its bytes, and not a {type(source).__name__}")
        return world

    @overload
    def save_checkpoint(self, path: None = None) -> bytes: ...
    @overload
    def save_checkpoint(self, path: str | PathLike[str]) -> None: ...
    def save_checkpoint(self, path: str | PathLike[str] | None = None) -> bytes | None:
        """Saves the whole state to a file, which gets its name only once it is whole, or else returns it."""
        if path is None:
            return self._core.save_to_bytes()
        self._core.save_to_file(path)
        return None

    def __repr__(self) -> str:
        return "<upwell.World of {:g} x {:g} x {:g} m>".format(*self._setting.size)

    def _repr_png_(self) -> bytes:
        return self.render()._repr_png_()

    def step(self, seconds: float | None = None) -> Stats:
        """Simulates that long, or one frame of the scene, in as many substeps as that needs.

        Ctrl-C ends it after the current substep, and the world can go on from there.
        """
        return self._collect(self._core.step(self._prepare(seconds)))

    def frames(self, seconds: float | None = None, *, progress: bool = True) -> Iterator[Stats]:
        """Steps a frame each time it is asked, for that long or until the scene's `duration`, with a progress bar."""
        span = max(0, self._setting.duration - self.time) if seconds is None else duration("seconds", seconds)
        # As in a bake, rounding adds no frame.
        for _ in tqdm(range(math.ceil(span / self.frame_seconds - 1e-6)), unit="frame", disable=not progress):
            yield self._collect(self._core.step(self._prepare(None)))

    def begin_step(self, seconds: float | None = None) -> None:
        """Starts a step on other threads. Until `end_step` no other can begin, and queries read the state before."""
        self._core.begin_step(self._prepare(seconds))

    def is_step_done(self) -> bool:
        """Also true if none was begun."""
        return self._core.is_step_done()

    def end_step(self) -> Stats:
        """Waits for the step, and returns what `step` would have. If none was begun, it gives the latest stats."""
        return self._collect(self._core.end_step())

    def reset(self) -> None:
        """Returns to time 0, with the items that there were at the first step, where they were defined."""
        self._core.reset()

    def set_gravity(self, acceleration: ArrayLike) -> None:
        self._core.set_gravity(vector("acceleration", acceleration))

    def set_limits(self, *, max_substeps: int = 0, budget_seconds: float = 0, max_particles: int = 0) -> None:
        """Replaces all three; 0 is no limit.

        A step ends after `max_substeps`, or after `budget_seconds` of wall time, which makes results depend on the
        machine. The rest is dropped, and reported as `Stats.dropped_seconds`. At `max_particles` inlets pause, which
        `Stats.withheld` reports, and liquid that would pass it is refused.
        """
        self._core.set_limits(
            count("max_substeps", max_substeps),
            number("budget_seconds", budget_seconds),
            count("max_particles", max_particles, 2**64 - 1),
        )

    def add_liquid(self, **item: Unpack[keys.Liquid]) -> None:
        """Fills what solids and liquid leave of the shape. After the first step, it appears during the next."""
        self._core.add_liquid(self._setting.with_item("liquid", item))

    def remove_liquid(self, **shape: Unpack[keys.Shape]) -> None:
        """Drains the liquid in the shape, at the start of the next step."""
        if unknown := shape.keys() - keys.Shape.__optional_keys__:
            known = ", ".join(keys.Shape.__annotations__)
            raise InputError(f"shape.{min(unknown)}: is an unknown key; the keys here are {known}")
        self._core.remove_liquid(self._setting.with_item("drain", shape, shown_as="shape"))

    def add_solid(self, **item: Unpack[keys.Solid]) -> Solid:
        """Takes the keys of a `[[solid]]`. What is added before any step or settling becomes part of the scene."""
        return self._add(Solid, item)

    def add_inlet(self, **item: Unpack[keys.Inlet]) -> Inlet:
        """Takes the keys of an `[[inlet]]`."""
        return self._add(Inlet, item)

    def add_drain(self, **item: Unpack[keys.Drain]) -> Drain:
        """Takes the keys of a `[[drain]]`."""
        return self._add(Drain, item)

    def add_force_field(self, **item: Unpack[keys.ForceField]) -> ForceField:
        """Takes the keys of a `[[force_field]]`."""
        return self._add(ForceField, item)

    @property
    def solids(self) -> Mapping[str, Solid]:
        """Those that there are now, by name."""
        return self._items(Solid)

    @property
    def inlets(self) -> Mapping[str, Inlet]:
        return self._items(Inlet)

    @property
    def drains(self) -> Mapping[str, Drain]:
        return self._items(Drain)

    @property
    def force_fields(self) -> Mapping[str, ForceField]:
        return self._items(ForceField)

    def particles(self, *, by_id: bool = False) -> Particles:
        """A copy. `by_id` sorts it by rising id, which takes longer."""
        return Particles(**self._core.particles(bool(by_id)))

    def whitewater(self) -> Whitewater:
        """A copy, which is empty unless the scene enables it."""
        return Whitewater(**self._core.whitewater())

    def surface(self, **options: Unpack[keys.Surface]) -> SurfaceMesh:
        """Meshes the liquid. Keywords replace those of the scene's `[surface]`, for this call."""
        return SurfaceMesh(**self._core.surface(self._setting.with_options(surface=options)))

    def render(self, *, camera: keys.Camera | None = None, **options: Unpack[keys.Render]) -> Picture:
        """Draws the world. Keywords replace those of the scene's `[render]` and `[camera]`, for this call."""
        return Picture(self._core.render(self._setting.with_options(render=options, camera=camera)))

    def snapshot(self) -> Snapshot:
        """What the queries read now, to keep."""
        return Snapshot(self._liquid())

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return self._core.time()

    @property
    def frame_seconds(self) -> float:
        """The length of a frame of the scene: `time.speed / time.fps`."""
        return self._setting.frame_seconds

    @property
    def stats(self) -> Stats:
        """Those of the latest step, or the state at time 0."""
        return to_stats(self._core.stats())

    @property
    def probes(self) -> dict[str, float]:
        """What the scene's probes read now, by name."""
        return dict(zip(*self._core.probes(), strict=True))

    @property
    def profile(self) -> Profile:
        return Profile(**self._core.profile())

    @property
    def warnings(self) -> list[str]:
        """Likely slips in the scene, such as a mesh outside the domain. The next step issues those that are new."""
        return [tidied(text) for text in self._core.warnings()]

    @property
    def device(self) -> Device:
        return Device(**self._core.device())

    def _liquid(self) -> _core.Snapshot:
        return self._core.snapshot()

    def _add(self, handle: type[_ItemT], item: Mapping[str, object]) -> _ItemT:
        return handle(self._core, self._core.add(handle._kind, self._setting.with_item(handle._kind, item)))

    def _items(self, handle: type[_ItemT]) -> Mapping[str, _ItemT]:
        return {item.name: handle(self._core, item) for item in self._core.items(handle._kind)}

    def _prepare(self, seconds: float | None) -> float:
        for text in self.warnings:
            if text not in self._warned:
                self._warned.add(text)
                warn(text, UpwellWarning, stacklevel=3)
        return self.frame_seconds if seconds is None else duration("seconds", seconds)

    def _collect(self, fields: dict[str, Any]) -> Stats:
        stats = to_stats(fields)
        if stats.capped_solves > 0:
            # Always the same words, so that Python shows them once for a loop.
            text = (
                "a solve was capped; Stats.capped_solves counts them all; "
                "raise solver.max_iterations or, for viscosity, shorten time.step"
            )
            warn(text, UpwellWarning, stacklevel=3)
        if stats.squeezed > _SQUEEZE * stats.volume or stats.density_error > _SQUEEZE:
            text = (
                f"the liquid is compressed by over {_SQUEEZE:.0%}, as Stats.squeezed or density_error shows; "
                "look for a solid or an inlet that leaves it no room"
            )
            warn(text, UpwellWarning, stacklevel=3)
        return stats
