"""A bake as one USD stage, in metres and in playback time: a time code is a frame's number."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pxr import Gf, Kind, Sdf, Tf, Usd, UsdGeom, UsdShade, Vt

from . import _core
from ._errors import OutputError
from ._results import Particles, SurfaceMesh, Whitewater

# Saving hands the samples over to the file, and frees them. Each save also adds an index, so small frames share one.
BYTES_BETWEEN_SAVES = 64 << 20
# A full-frame sensor's height. With metres, USD measures a camera in tenths of a metre.
_APERTURE = 0.24
_WATER_COLOR = (0.15, 0.4, 0.8)
# Blender takes opacity for alpha, so what is perfectly clear would not be there at all.
_WATER_OPACITY, _GLASS_OPACITY = 0.75, 0.25
# In the order of the kinds, each with its radius in cells, as the renderer draws it.
_WHITEWATER = {"spray": 0.11, "foam": 0.24, "bubble": 0.16}


@dataclass
class Model:
    """A solid. It has its vertices at `position + rotation * (center + vertex)`, and a normal for each corner."""

    name: str
    center: list[float]
    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]
    normals: NDArray[np.float32]
    color: list[float]
    glass: bool
    hidden: bool
    sheet: bool


@dataclass
class Description:
    """What holds for all frames of a bake."""

    frames: int
    fps: float
    speed: float
    z_up: bool
    cell: float
    refractive_index: float
    clear: bool
    metal: bool
    color: list[float]
    whitewater: bool
    solids: list[dict[str, Any]]
    camera_axes: list[list[float]]
    camera_position: list[float]
    camera_target: list[float]
    fov: float
    size: list[int]
    domain_size: list[float]


def _vectors(values: NDArray[np.floating]) -> Vt.Vec3fArray:
    return Vt.Vec3fArray.FromNumpy(values.astype(np.float32, copy=False)) if len(values) else Vt.Vec3fArray()


def _set_points(prim: UsdGeom.PointBased, points: NDArray[np.float32], time: Usd.TimeCode, radius: float = 0) -> None:
    prim.GetPointsAttr().Set(_vectors(points), time)
    # An extent that is inside out is USD's way to say that there is nothing.
    most = np.finfo(np.float32).max
    ranges = [(axis.min(initial=most) - radius, axis.max(initial=-most) + radius) for axis in points.T]
    prim.GetExtentAttr().Set(_vectors(np.ascontiguousarray(np.transpose(ranges))), time)


def _set_faces(
    mesh: UsdGeom.Mesh, triangles: NDArray[np.uint32], normals: NDArray[np.float32], time: Usd.TimeCode
) -> None:
    mesh.GetFaceVertexCountsAttr().Set(Vt.IntArray.FromNumpy(np.full(len(triangles), 3, np.int32)), time)
    mesh.GetFaceVertexIndicesAttr().Set(Vt.IntArray.FromNumpy(triangles.ravel().view(np.int32)), time)
    mesh.GetNormalsAttr().Set(_vectors(normals), time)


def _define_mesh(stage: Usd.Stage, path: str, normals_by: str) -> UsdGeom.Mesh:
    mesh = UsdGeom.Mesh.Define(stage, path)
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    mesh.SetNormalsInterpolation(normals_by)
    return mesh


def _paint(prim: UsdGeom.Gprim, name: str, color: Sequence[float], **inputs: float) -> None:
    prim.CreateDisplayColorAttr([Gf.Vec3f(*color)])
    stage = prim.GetPrim().GetStage()
    UsdGeom.Scope.Define(stage, "/upwell/materials")
    material = UsdShade.Material.Define(stage, f"/upwell/materials/{name}")
    shader = UsdShade.Shader.Define(stage, material.GetPath().AppendChild("shader"))
    shader.CreateIdAttr("UsdPreviewSurface")
    shader.CreateInput("diffuseColor", Sdf.ValueTypeNames.Color3f).Set(Gf.Vec3f(*color))
    for key, value in inputs.items():
        shader.CreateInput(key, Sdf.ValueTypeNames.Float).Set(value)
    material.CreateSurfaceOutput().ConnectToSource(shader.CreateOutput("surface", Sdf.ValueTypeNames.Token))
    UsdShade.MaterialBindingAPI.Apply(prim.GetPrim()).Bind(material)


def _prim_names(names: list[str]) -> list[str]:
    """In ASCII, which older programs need, and each once. A name that is fit as it is has the first claim."""
    taken = set(names)
    chosen = []
    for place, name in enumerate(names):
        plain = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")
        choice = name if name.isascii() and name.isidentifier() else plain if plain.isidentifier() else f"solid_{place}"
        while choice != name and choice in taken:
            choice += f"_{place}"
        taken.add(choice)
        chosen.append(choice)
    return chosen


def _add_solid(stage: Usd.Stage, name: str, model: Model, poses: NDArray[np.float64], times: list[int]) -> None:
    UsdGeom.Scope.Define(stage, "/upwell/solids")
    mesh = _define_mesh(stage, f"/upwell/solids/{name}", UsdGeom.Tokens.faceVarying)
    if model.name:
        mesh.GetPrim().SetMetadata("displayName", model.name)
    _set_points(mesh, model.vertices, Usd.TimeCode.Default())
    _set_faces(mesh, model.triangles, model.normals, Usd.TimeCode.Default())
    mesh.CreateDoubleSidedAttr(model.sheet)
    if model.hidden:
        mesh.CreateVisibilityAttr(UsdGeom.Tokens.invisible)
    opacity, roughness = (_GLASS_OPACITY, 0.05) if model.glass else (1, 0.6)
    _paint(mesh, f"solid_{name}", model.color, opacity=opacity, roughness=roughness, ior=1.5)

    # Kept apart, position and rotation are blended between frames as a rigid body's.
    position = mesh.AddTranslateOp(UsdGeom.XformOp.PrecisionDouble)
    rotation = mesh.AddOrientOp(UsdGeom.XformOp.PrecisionDouble)
    mesh.AddTranslateOp(UsdGeom.XformOp.PrecisionDouble, "center").Set(Gf.Vec3d(*model.center))
    moves = (poses != poses[0]).any()
    for time, (x, y, z, *axis, w) in zip(times if moves else [Usd.TimeCode.Default()], poses.tolist(), strict=False):
        position.Set(Gf.Vec3d(x, y, z), time)
        rotation.Set(Gf.Quatd(w, *axis), time)


def _add_camera(stage: Usd.Stage, about: Description) -> None:
    camera = UsdGeom.Camera.Define(stage, "/upwell/camera")
    camera.AddTransformOp().Set(Gf.Matrix4d(Gf.Matrix3d(about.camera_axes), Gf.Vec3d(*about.camera_position)))
    camera.CreateVerticalApertureAttr(_APERTURE)
    camera.CreateHorizontalApertureAttr(_APERTURE * about.size[0] / about.size[1])
    camera.CreateFocalLengthAttr(_APERTURE / 2 / math.tan(math.radians(about.fov / 2)))
    distance = math.dist(about.camera_position, about.camera_target) or about.cell
    camera.CreateFocusDistanceAttr(distance)
    camera.CreateClippingRangeAttr(Gf.Vec2f(distance / 100, 100 * distance + math.hypot(*about.domain_size)))
    # Half a frame, as in film.
    camera.CreateShutterOpenAttr(-0.25)
    camera.CreateShutterCloseAttr(0.25)


def _start_stage(stage: Usd.Stage, bake: _core.Exporter, about: Description, frames: range, shift: int) -> None:
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.z if about.z_up else UsdGeom.Tokens.y)
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    stage.SetTimeCodesPerSecond(about.fps)
    stage.SetFramesPerSecond(about.fps)
    stage.SetStartTimeCode(frames[0] + shift)
    stage.SetEndTimeCode(frames[-1] + shift)
    root = UsdGeom.Xform.Define(stage, "/upwell").GetPrim()
    Usd.ModelAPI(root).SetKind(Kind.Tokens.component)
    stage.SetDefaultPrim(root)
    _add_camera(stage, about)

    # The shutter of the first and the last frame reaches toward their neighbours.
    posed = range(max(frames[0] - 1, 0), min(frames[-1] + 2, about.frames))
    poses = np.array([bake.poses(frame) for frame in posed])
    models = [Model(**solid) for solid in about.solids]
    for place, name in enumerate(_prim_names([model.name for model in models])):
        if len(models[place].triangles):
            _add_solid(stage, name, models[place], poses[:, place], [frame + shift for frame in posed])


def _define_surface(stage: Usd.Stage, about: Description) -> UsdGeom.Mesh:
    mesh = _define_mesh(stage, "/upwell/surface", UsdGeom.Tokens.vertex)
    linear = Gf.ConvertDisplayToLinear(Gf.Vec3f(*about.color))
    color, opacity = (_WATER_COLOR, _WATER_OPACITY) if about.clear else (linear, 1)
    _paint(
        mesh, "liquid", color, opacity=opacity, roughness=0.05, ior=about.refractive_index, metallic=int(about.metal)
    )
    return mesh


def _define_points(stage: Usd.Stage, path: str, radius: float, color: Sequence[float]) -> UsdGeom.Points:
    points = UsdGeom.Points.Define(stage, path)
    points.CreateWidthsAttr([2 * radius])
    points.SetWidthsInterpolation(UsdGeom.Tokens.constant)
    points.CreateDisplayColorAttr([Gf.Vec3f(*color)])
    return points


def _add_surface(mesh: UsdGeom.Mesh, surface: SurfaceMesh, speed: float, time: int) -> int:
    """Returns about how many bytes that took, as `_add_particles` does."""
    _set_points(mesh, surface.positions, time)
    _set_faces(mesh, surface.triangles, surface.normals, time)
    mesh.GetVelocitiesAttr().Set(_vectors(surface.velocities * speed), time)
    return 6 * surface.positions.nbytes


def _add_particles(points: UsdGeom.Points, particles: Particles, speed: float, time: int) -> int:
    # In the order of their ids, they keep their places for programs that blend frames without looking at those.
    order = particles.ids.argsort()
    _set_points(points, particles.positions.take(order, axis=0), time, points.GetWidthsAttr().Get()[0] / 2)
    points.GetVelocitiesAttr().Set(_vectors(particles.velocities.take(order, axis=0) * speed), time)
    points.GetIdsAttr().Set(Vt.Int64Array.FromNumpy(particles.ids[order].astype(np.int64)), time)
    return 3 * particles.positions.nbytes


def _add_whitewater(prims: list[UsdGeom.Points], whitewater: Whitewater, speed: float, time: int) -> int:
    for kind, points in enumerate(prims):
        own = whitewater.kinds == kind
        some = Particles(
            positions=whitewater.positions[own], velocities=whitewater.velocities[own], ids=whitewater.ids[own]
        )
        _add_particles(points, some, speed, time)
    return 3 * whitewater.positions.nbytes


def _save(layer: Sdf.Layer, path: Path) -> None:
    try:
        if not layer.Save():
            raise OutputError(f"cannot write {path}")
    except Tf.ErrorException as error:
        raise OutputError(f"cannot write {path}: {error.args[0].commentary}") from None


def write_stage(
    path: Path, bake: _core.Exporter, frames: range, first_number: int, surface: bool, particles: bool
) -> Iterator[int]:
    """Yields each frame once it is added."""
    about = Description(**bake.describe())
    layer = Sdf.Layer.New(Sdf.FileFormat.FindById("usdc"), os.fsencode(path.absolute()))
    stage = Usd.Stage.Open(layer)
    shift = first_number - frames[0]
    _start_stage(stage, bake, about, frames, shift)
    if surface:
        mesh = _define_surface(stage, about)
    if particles:
        points = _define_points(stage, "/upwell/particles", about.cell / 4, _WATER_COLOR)
    if about.whitewater:
        UsdGeom.Scope.Define(stage, "/upwell/whitewater")
        kinds = [
            _define_points(stage, f"/upwell/whitewater/{name}", radius * about.cell, (0.9, 0.9, 0.9))
            for name, radius in _WHITEWATER.items()
        ]

    unsaved = 0
    for frame in frames:
        # Velocities are in metres a second of playback, which is `speed` simulated seconds.
        if surface:
            unsaved += _add_surface(mesh, SurfaceMesh(**bake.surface(frame)), about.speed, frame + shift)
        if particles:
            unsaved += _add_particles(points, Particles(**bake.particles(frame)), about.speed, frame + shift)
        if about.whitewater:
            unsaved += _add_whitewater(kinds, Whitewater(**bake.whitewater(frame)), about.speed, frame + shift)
        if unsaved > BYTES_BETWEEN_SAVES or frame == frames[-1]:
            _save(layer, path)
            unsaved = 0
        yield frame
