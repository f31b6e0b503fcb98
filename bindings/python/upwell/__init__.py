"""Upwell, a liquid simulation engine. Units are metres, kilograms and seconds.

>>> world = upwell.World("dam_break", domain={"resolution": 48})
>>> stats = world.step(0.5)
>>> positions = world.particles().positions
"""

from . import _core, keys
from ._bakes import Bake, Frame, bake, open_bake
from ._errors import Error, InputError, LimitError, OutputError, SimulationError, UpwellWarning
from ._export import export
from ._items import Drain, ForceField, Inlet, Item, Solid
from ._machine import Device, devices
from ._mesh import Mesh
from ._picture import Picture
from ._queries import ParticleHits, RayHits, Snapshot
from ._results import Loads, Particles, Profile, SolidState, Stats, SurfaceMesh, Whitewater
from ._rework import remesh, write_report
from ._scenes import examples
from ._world import World

__version__ = _core.version()

__all__ = [
    "Bake",
    "Device",
    "Drain",
    "Error",
    "ForceField",
    "Frame",
    "Inlet",
    "InputError",
    "Item",
    "LimitError",
    "Loads",
    "Mesh",
    "OutputError",
    "ParticleHits",
    "Particles",
    "Picture",
    "Profile",
    "RayHits",
    "SimulationError",
    "Snapshot",
    "Solid",
    "SolidState",
    "Stats",
    "SurfaceMesh",
    "UpwellWarning",
    "Whitewater",
    "World",
    "bake",
    "devices",
    "examples",
    "export",
    "keys",
    "open_bake",
    "remesh",
    "write_report",
]
