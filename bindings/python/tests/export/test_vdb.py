import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from measures import bounds_of, volume_of
from numpy.testing import assert_allclose

import upwell


def read(*paths):
    reader = Path(__file__).with_name("read_vdb.py")
    return pickle.loads(subprocess.check_output(["/usr/bin/python3", reader, *paths]))


def grids_of(bake, frame, **options):
    return read(*upwell.export(bake, "vdb", out="here", frames=(frame, frame), progress=False, **options))[0]


def enclosed(level_set):
    """By OpenVDB's own mesh, whose quads are wound inward."""
    quads = np.array(level_set["quads"])
    return volume_of(level_set["points"], quads[:, [2, 1, 0, 3, 2, 0]])


def centres_of(grid):
    return grid["corner"] + np.moveaxis(np.indices(np.shape(grid["values"])[:3]), 0, -1) * grid["voxel"]


def test_a_default_bake_gives_distances_in_metres_and_velocities(shot):
    grids = grids_of(shot, 2)
    surface, velocity = grids["surface"], grids["vel"]
    assert (list(grids), surface["class"], velocity["class"]) == (["surface", "vel"], "level set", "unknown")
    assert velocity["metadata"]["vector_type"] == "contravariant relative"
    assert not velocity["metadata"]["is_local_space"]
    assert [*surface["voxel"], *velocity["voxel"]] == pytest.approx([0.025] * 6)
    assert surface["background"] == pytest.approx(0.075)
    assert enclosed(surface) == pytest.approx(shot.table("frames")["volume"][2], rel=0.02)

    distances = np.linalg.norm(centres_of(surface) - [0, -0.05, 0], axis=-1) - 0.2
    assert_allclose(surface["values"], distances.clip(-0.075, 0.075), atol=0.005)
    assert (velocity["active"], velocity["corner"]) == (surface["active"], pytest.approx(surface["corner"]))
    in_band = np.array(velocity["values"])[np.abs(distances) < 0.07]
    assert np.abs(in_band - [2, 1, 0]).max() < 1e-3


@pytest.mark.parametrize("voxel_size", [None, 0.015])
def test_the_level_set_has_the_meshs_volume_and_bounds_and_its_cavity(harbour, corner, voxel_size):
    level_set, surface = grids_of(harbour, 3, voxel_size=voxel_size, particles=False)["surface"], harbour[3].surface()
    assert level_set["voxel"][0] == pytest.approx(voxel_size or 0.03125)
    # The sunken ball is 7% of it.
    assert enclosed(level_set) == pytest.approx(volume_of(surface.positions, surface.triangles), rel=0.02)
    assert_allclose(bounds_of(level_set["points"]), bounds_of(surface.positions), atol=level_set["voxel"][0] / 2)
    in_ball = np.linalg.norm(centres_of(level_set) - corner - 0.3, axis=-1) < 0.13
    assert np.array(level_set["values"])[in_ball].min() > 0


def test_particles_give_velocities_deep_in_the_liquid(harbour):
    grids, particles = grids_of(harbour, 3), harbour[3].particles()
    deep = np.array(grids["surface"]["values"]) <= -grids["surface"]["background"]
    assert grids["vel"]["active"] == grids["surface"]["active"] + deep.sum()
    places, found = centres_of(grids["vel"])[deep][::10], np.array(grids["vel"]["values"])[deep][::10]
    nearest = [np.linalg.norm(particles.positions - place, axis=1).argmin() for place in places]
    assert len(nearest) > 20
    speed = np.linalg.norm(found, axis=1).mean()
    assert speed > 0.1
    assert np.linalg.norm(found - particles.velocities[nearest], axis=1).mean() < 0.1 * speed


def test_an_empty_frame_has_empty_grids_of_the_same_kind(trickle):
    surface, velocity = grids_of(trickle, 0).values()
    assert (surface["active"], velocity["active"], surface["class"]) == (0, 0, "level set")
    assert surface["background"] == pytest.approx(0.075)


def test_a_run_writes_volumes_as_it_goes(dam):
    # Voxels round a block's edges off, so it must be many voxels wide.
    dam["domain"]["resolution"] = 40
    bake = upwell.bake(out="bake", **dam, output={"surface": False, "vdb": True})
    assert not Path("bake/surface").exists()
    (grids,) = read("bake/vdb/0002.vdb")
    assert enclosed(grids["surface"]) == pytest.approx(bake.table("frames")["volume"][2], rel=0.02)

    exported = upwell.export(upwell.bake(out="other", **dam, output={"particles": True}), "vdb")[0].parent
    assert (exported / "0002.vdb").read_bytes() == Path("bake/vdb/0002.vdb").read_bytes()
