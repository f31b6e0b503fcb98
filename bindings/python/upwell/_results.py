"""What a world reports. Every array is a copy of its own, which no later step changes."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, kw_only=True, eq=False)
class Particles:
    """Their order changes from step to step; a particle's id does not."""

    positions: NDArray[np.float32]
    """(n, 3)."""
    velocities: NDArray[np.float32]
    ids: NDArray[np.uint32]
    """(n,)."""

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True, kw_only=True, eq=False)
class Whitewater(Particles):
    """Spray, foam and bubbles, the oldest first. Their ids count apart from the liquid's."""

    SPRAY: ClassVar = 0
    FOAM: ClassVar = 1
    BUBBLE: ClassVar = 2

    kinds: NDArray[np.uint8]
    """(n,). A particle's kind changes as it moves."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SurfaceMesh:
    """The liquid's boundary: closed, also along walls and solids, and wound outward."""

    positions: NDArray[np.float32]
    """(n, 3)."""
    normals: NDArray[np.float32]
    velocities: NDArray[np.float32]
    triangles: NDArray[np.uint32]
    """(m, 3) indices."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SolidState:
    """Where a solid is, in the world."""

    position: NDArray[np.float64]
    rotation: NDArray[np.float64]
    """A quaternion, x y z w."""
    velocity: NDArray[np.float64]
    angular_velocity: NDArray[np.float64]
    """rad/s."""
    impulse: NDArray[np.float64]
    """What the liquid gave to it and its children in the last step, N s."""
    angular_impulse: NDArray[np.float64]
    """N m s, about its position or, after `Solid.set_body`, its centre of mass."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Loads:
    """What the liquid does to a solid, its weight included: a row for each substep, along the world's axes."""

    force: NDArray[np.float64]
    """N."""
    torque: NDArray[np.float64]
    """N m, about the solid's position or the domain's origin."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Stats:
    """The state after a step, what the step cost, and where it fell short."""

    time: float
    substeps: int
    particles: int
    volume: float
    """The rest volume held, m³: what there was at time 0, plus `emitted`, less `drained`."""
    emitted: float
    drained: float
    kinetic_energy: float
    """J."""
    max_speed: float
    pressure_iterations: int
    """The most that any of the step's solves took."""
    max_divergence: float
    """The most that any of them left in a cell, 1/s."""
    viscosity_iterations: int
    """The most that a solve for viscosity took, or 0 without any."""
    capped_solves: int
    """Solves of either kind that stopped at their most iterations, short of the tolerance."""
    peak_density: float
    """The fullest cell or, with SPH, the densest particle in any substep; 1 is rest."""
    density_error: float
    """With SPH: the particles' mean compression in the worst substep, as a share of the rest density."""
    inventory_volume: float
    """With `solver.adaptive`: the rest volume in the inventory, m³. With a band, that is a part of `volume`."""
    inventory_peak_fill: float
    """Its fullest cell in any substep; 1 is full."""
    limited_donors: int
    """How often a cell of the passive inventory was held back from giving over 95% of its content."""
    inventory_volume_error: float
    inventory_momentum_error: float
    """How far its totals are from its ledger, as a share of the most that it has held."""
    whitewater_particles: int
    whitewater_dropped: int
    """Those that `whitewater.max_particles` has cut short since time 0."""
    squeezed: float
    """The room that solids and inlets have taken from liquid with no way out since time 0, m³."""
    step_seconds: float
    """Wall time of the substeps."""
    interrupted: bool
    """Ctrl-C ended the step, and `time` is short of what was asked for."""
    dropped_seconds: float
    """What `World.set_limits` cut from the step."""
    withheld: float
    """What it cut from the inlets, m³."""
    times: NDArray[np.float64] = field(repr=False)
    """The end of each substep."""
    probes: dict[str, NDArray[np.float64]] = field(repr=False)
    """What each probe read at those times."""
    loads: dict[str, Loads] = field(repr=False)
    """On each solid, and on "domain", the tank's walls. A parent's include its children's."""
    solids: dict[str, SolidState] = field(repr=False)


def to_stats(fields: dict[str, Any]) -> Stats:
    loads = {name: Loads(**each) for name, each in fields.pop("loads").items()}
    solids = {name: SolidState(**each) for name, each in fields.pop("solids").items()}
    return Stats(loads=loads, solids=solids, **fields)


@dataclass(frozen=True, kw_only=True)
class Profile:
    """Totals since time 0."""

    substeps: int
    particle_steps: int
    total_pressure_iterations: int
    peak_pressure_iterations: int
    active_cells: list[int]
    """The most unknowns on each multigrid level, finest first."""
    capped_solves: int
    step_seconds: float
    surface_seconds: float
    stage_seconds: dict[str, float]
    """`step_seconds` by stage."""
