import math
import subprocess
import sys

import numpy as np
import pytest
from measures import bounds_of, volume_of
from numpy.testing import assert_allclose, assert_array_equal
from pxr import Gf, Usd, UsdGeom, UsdShade, UsdValidation

import upwell
from upwell import _usd


def stage_of(bake, **options):
    (path,) = upwell.export(bake, "usd", progress=False, **options)
    return Usd.Stage.Open(str(path))


def placed(mesh, time):
    """A mesh's points in the world, and its triangles."""
    matrix = np.array(mesh.ComputeLocalToWorldTransform(time))
    points = np.array(mesh.GetPointsAttr().Get(time)) @ matrix[:3, :3] + matrix[3, :3]
    assert set(mesh.GetFaceVertexCountsAttr().Get(time)) == {3}
    return points, np.array(mesh.GetFaceVertexIndicesAttr().Get(time))


@pytest.fixture(scope="module")
def stage(harbour):
    return stage_of(harbour, first_number=1001)


@pytest.fixture
def solids(stage):
    return {prim.GetName(): UsdGeom.Mesh(prim) for prim in stage.GetPrimAtPath("/upwell/solids").GetChildren()}


def test_the_stage_has_the_scenes_axis_unit_and_playback_time(stage, shot):
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Z", 1)
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode()) == (1001, 1004)
    assert (stage.GetTimeCodesPerSecond(), stage.GetFramesPerSecond()) == (25, 25)
    assert UsdGeom.GetStageUpAxis(stage_of(shot, out="y")) == "Y"


def test_pixars_validators_find_no_fault(stage):
    # The wheel has no definitions of shaders to check against.
    registry = UsdValidation.ValidationRegistry()
    validators = [each for each in registry.GetOrLoadAllValidators() if "ShaderSdr" not in each.GetMetadata().name]
    assert len(validators) > 5
    assert [error.GetMessage() for error in UsdValidation.ValidationContext(validators).Validate(stage)] == []


def test_the_surface_has_the_bakes_volume_and_bounds(stage, harbour):
    mesh = UsdGeom.Mesh.Get(stage, "/upwell/surface")
    for frame in harbour:
        surface, time = frame.surface(), 1001 + frame.number
        found = volume_of(*placed(mesh, time))
        assert found == pytest.approx(volume_of(surface.positions, surface.triangles), rel=1e-9)
        box = mesh.ComputeWorldBound(time, "default").ComputeAlignedRange()
        assert_array_equal([box.min, box.max], bounds_of(surface.positions))
        assert_array_equal(mesh.GetNormalsAttr().Get(time), surface.normals)


def test_velocities_carry_the_mesh_to_the_next_frame_in_slow_motion(shot):
    stage = stage_of(shot, out="here")
    mesh = UsdGeom.Mesh.Get(stage, "/upwell/surface")
    assert volume_of(*placed(mesh, 1)) == pytest.approx(shot.table("frames")["volume"][1], rel=0.01)
    start, end = (bounds_of(mesh.GetPointsAttr().Get(time)) for time in (1, 2))
    assert_allclose((end - start).mean(axis=0), [0.05, 0.025, 0], atol=1e-3)
    # This is what a renderer's shutter sees.
    assert_allclose(bounds_of(mesh.ComputePointsAtTime(1.5, 1)), (start + end) / 2, atol=1e-3)


def test_particles_keep_their_ids_and_have_velocities_in_playback_time(stage, harbour):
    points = UsdGeom.Points.Get(stage, "/upwell/particles")
    baked = harbour[3].particles()
    order = baked.ids.argsort()
    assert_array_equal(points.GetIdsAttr().Get(1004), baked.ids[order])
    assert_array_equal(points.GetPointsAttr().Get(1004), baked.positions[order])
    assert_array_equal(points.GetVelocitiesAttr().Get(1004), baked.velocities[order] / 2)
    assert not stage_of(harbour, out="bare", particles=False).GetPrimAtPath("/upwell/particles")


def test_names_stay_text_and_each_solid_gets_a_prim_of_its_own(solids, names):
    assert list(solids) == ["solid_0", "b_a_1_B_r_x_1", "solid_2", "b_a_1_B_r_x", "ghost"]
    assert [mesh.GetPrim().GetMetadata("displayName") or "" for mesh in solids.values()] == names[:5]


def test_solids_have_their_shapes_and_looks(solids, corner):
    ball, _, plane, tank, ghost = solids.values()
    assert volume_of(*placed(ball, 1001)) == pytest.approx(4 / 3 * math.pi * 0.15**3, rel=0.01)
    assert_allclose(bounds_of(placed(ball, 1001)[0]) - corner, [[0.15] * 3, [0.45] * 3], atol=1e-7)
    assert_allclose(ball.GetDisplayColorAttr().Get()[0], [1, 0.214, 0], atol=1e-3)
    assert volume_of(*placed(plane, 1001)) == pytest.approx(0.1 * 0.6 * 1)
    assert_allclose(bounds_of(placed(plane, 1001)[0]) - corner, [[0.9, 0, 0], [1, 0.6, 1]], atol=1e-7)

    points, triangles = placed(tank, 1001)
    assert len(triangles) == 10 * 3
    assert (np.sum(tank.GetNormalsAttr().Get() * (points[triangles] - points.mean(axis=0)), axis=1) < 0).all()
    material, _ = UsdShade.MaterialBindingAPI(tank).ComputeBoundMaterial()
    assert material.ComputeSurfaceSource()[0].GetInput("opacity").Get() == 0.25
    assert (ghost.ComputeVisibility(), ball.ComputeVisibility()) == ("invisible", "inherited")


@pytest.mark.parametrize("frame", [0.75, 1, 1.5, 2.25])
def test_a_moving_solid_is_rigid_between_frames_and_past_the_ends_of_a_range(harbour, corner, frame):
    stage = stage_of(harbour, out="part", frames=(1, 2))
    points, triangles = placed(UsdGeom.Mesh.Get(stage, "/upwell/solids/b_a_1_B_r_x_1"), frame)
    seconds = frame * 0.5 / 25
    angle = math.radians(900 * seconds)
    assert volume_of(points, triangles) == pytest.approx(0.002)
    wanted = [0.5 + seconds - 0.1 * math.cos(angle), 0.3 - 0.1 * math.sin(angle), 0.8]
    assert_allclose(points.mean(axis=0) - corner, wanted, atol=1e-6)


def test_the_camera_is_the_scenes(stage, corner):
    camera = UsdGeom.Camera.Get(stage, "/upwell/camera").GetCamera()
    assert camera.GetFieldOfView(Gf.Camera.FOVVertical) == pytest.approx(40)
    assert camera.aspectRatio == pytest.approx(2)
    assert_allclose(camera.frustum.position, np.add(corner, [2, -2, 1.5]))
    assert_allclose(camera.frustum.ComputeViewDirection(), Gf.Vec3d(-1.7, 2.3, -1.2).GetNormalized())
    right = camera.transform.GetRow3(0)
    assert (right[2], camera.transform.GetRow3(1)[2] > 0) == (pytest.approx(0), True)
    assert camera.transform.GetDeterminant() == pytest.approx(1)


def test_the_default_camera_holds_the_liquid(shot):
    stage = stage_of(shot, out="here")
    frustum = UsdGeom.Camera.Get(stage, "/upwell/camera").GetCamera().frustum
    assert all(frustum.Intersects(Gf.Vec3d(*point)) for point in shot[0].surface().positions.tolist())


def test_empty_frames_are_empty_and_saving_after_each_loses_none(trickle, monkeypatch):
    monkeypatch.setattr(_usd, "BYTES_BETWEEN_SAVES", 0)
    stage = stage_of(trickle, out="here")
    mesh, points = UsdGeom.Mesh.Get(stage, "/upwell/surface"), UsdGeom.Points.Get(stage, "/upwell/particles")
    for frame in trickle:
        surface = frame.surface()
        assert_array_equal(mesh.GetFaceVertexIndicesAttr().Get(frame.number), surface.triangles.ravel())
        assert len(mesh.GetPointsAttr().Get(frame.number)) == len(surface.positions)
        assert len(points.GetPointsAttr().Get(frame.number)) == len(frame.particles().ids)
    assert mesh.ComputeWorldBound(0, "default").GetRange().IsEmpty()


LONG_BAKE = """
import resource, sys, pathlib, numpy, upwell._core, upwell._usd

class Long(upwell._core.Exporter):
    def poses(self, frame):
        return super().poses(0)

    def particles(self, frame):
        values = numpy.full((100_000, 3), frame, "f")
        return {"positions": values, "velocities": values + 0.5, "ids": numpy.arange(100_000, dtype="u4")}

upwell._usd.BYTES_BETWEEN_SAVES = 4 << 20
frames = upwell._usd.write_stage(pathlib.Path("long.usdc"), Long(sys.argv[1]), range(60), 0, False, True)
peaks = [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss for _ in frames]
print(peaks[-1] - peaks[9])
"""


def test_memory_does_not_grow_with_the_frames(shot, tmp_path):
    # The shell starts a process that has not inherited this one's peak.
    command = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", LONG_BAKE, shot.folder]
    kilobytes = int(subprocess.check_output(command))
    assert (tmp_path / "long.usdc").stat().st_size > 140e6
    assert kilobytes < 20e3


def test_whitewater_is_split_by_kind_and_the_liquid_has_its_look(milkshake):
    stage = stage_of(milkshake)
    baked = milkshake[3].whitewater()
    for kind, name in enumerate(["spray", "foam", "bubble"]):
        points = UsdGeom.Points(stage.GetPrimAtPath(f"/upwell/whitewater/{name}"))
        assert len(points.GetPointsAttr().Get(0)) == 0 < len(points.GetPointsAttr().Get(3))
        assert_array_equal(points.GetPointsAttr().Get(3), baked.positions[baked.kinds == kind])
    shader = UsdShade.Shader(stage.GetPrimAtPath("/upwell/materials/liquid/shader"))
    assert shader.GetInput("opacity").Get() == 1
    assert min(shader.GetInput("diffuseColor").Get()) > 0.75
