import dataclasses
import gc
import pickle

import numpy as np
import pytest

import upwell


def enclosed_volume(surface):
    a, b, c = surface.positions[surface.triangles].astype(float).transpose(1, 0, 2)
    return np.sum(a * np.cross(b, c)) / 6


def test_a_dam_breaks_and_keeps_its_volume(dam):
    world = upwell.World(**dam)
    assert world.height_at([0.9, 0, 0.25]) == 0
    stats = world.step(0.6)
    assert stats.time == world.time == pytest.approx(0.6)
    assert stats.volume == pytest.approx(0.3 * 0.6 * 0.5)
    assert stats.particles == len(world.particles()) == 6 * 12 * 10 * 8
    assert world.height_at([0.9, 0, 0.25]) > 0.1
    assert enclosed_volume(world.surface()) == pytest.approx(stats.volume, rel=0.05)


def test_a_deep_pool_keeps_its_interior_in_the_inventory():
    world = upwell.World(
        domain={"size": [0.4, 2, 0.4], "cell": 0.05},
        solver={"adaptive": "full"},
        liquid=[{"box": {"min": [0, 0, 0], "max": [1, 1.5, 1]}}],
    )
    stats = world.step(0.05)
    assert stats.inventory_volume / stats.volume == pytest.approx(0.8, abs=1e-3)
    assert stats.inventory_peak_fill == pytest.approx(1, abs=1e-3)
    assert enclosed_volume(world.surface()) == pytest.approx(stats.volume, rel=0.005)


def test_frames_run_to_the_duration_with_a_bar(dam, capsys):
    world = upwell.World(**dam)
    assert world.step().time == pytest.approx(world.frame_seconds)
    assert [stats.time for stats in world.frames()] == pytest.approx([0.1, 0.15, 0.2])
    assert "3/3" in capsys.readouterr().err
    assert len(list(world.frames(0.1, progress=False))) == 2
    assert capsys.readouterr().err == ""


def test_arrays_outlive_steps_and_their_world(dam):
    world = upwell.World(**dam)
    stats = world.step(0.1)
    arrays = [*vars(world.particles()).values(), *vars(world.surface()).values(), stats.loads["domain"].force]
    copies = [array.copy() for array in arrays]
    world.step(0.2)
    assert not np.array_equal(world.particles().positions, copies[0])
    world.surface()
    del world, stats
    gc.collect()
    upwell.World(**dam).particles()
    assert all(map(np.array_equal, arrays, copies))


def test_particles_by_id_are_the_same_particles(dam):
    world = upwell.World(**dam)
    world.step(0.3)
    stored, ordered = world.particles(), world.particles(by_id=True)
    order = np.argsort(stored.ids)
    assert not np.array_equal(stored.ids, ordered.ids)
    assert np.array_equal(stored.ids[order], ordered.ids)
    assert np.array_equal(stored.positions[order], ordered.positions)
    assert np.array_equal(stored.velocities[order], ordered.velocities)
    assert (stored.positions.dtype, stored.ids.dtype) == (np.float32, np.uint32)


def test_an_empty_world_gives_empty_arrays(tank):
    world = upwell.World(**tank)
    assert world.particles().positions.shape == world.surface().triangles.shape == (0, 3)
    assert world.height_at(np.empty((0, 3))).shape == (0,)


def test_surface_options_hold_for_one_call(pool):
    plain = len(pool.surface().triangles)
    assert len(pool.surface(detail=2).triangles) > 3 * plain
    assert len(pool.surface().triangles) == plain


def test_reset_repeats_the_run(dam):
    world = upwell.World(**dam)
    world.step(0.2)
    first = world.particles().positions
    world.reset()
    assert world.time == 0
    world.step(0.2)
    assert world.particles().positions.tobytes() == first.tobytes()


def test_gravity_can_be_turned(pool):
    pool.set_gravity([9.81, 0, 0])
    pool.step(0.3)
    assert pool.particles().positions[:, 0].mean() > 0.6


def test_probes_and_loads_come_for_each_substep(tank):
    world = upwell.World(
        **tank,
        liquid=[{"box": {"min": [0, 0, 0], "max": [1, 0.4, 0.5]}}],
        probe=[{"position": [0.5, 0, 0.25]}, {"name": "floor", "kind": "pressure", "position": [0.5, 0, 0.25]}],
    )
    stats = world.step(0.2)
    assert len(stats.times) == stats.substeps == world.profile.substeps > 1
    assert stats.times[-1] == stats.time
    assert stats.probes["floor"] == pytest.approx([1000 * 9.81 * 0.4] * stats.substeps, rel=0.01)
    assert stats.loads["domain"].force[:, 1] == pytest.approx([-1000 * 9.81 * 0.2] * stats.substeps, rel=0.01)
    assert world.probes == {"probe1": pytest.approx(0.4, abs=0.005), "floor": stats.probes["floor"][-1]}
    assert np.array_equal(pickle.loads(pickle.dumps(stats)).probes["floor"], world.stats.probes["floor"])


@pytest.mark.parametrize("limits", [{"max_substeps": 1}, {"budget_seconds": 1e-9}])
def test_time_past_a_limit_is_dropped_and_reported(pool, limits):
    pool.set_limits(**limits)
    stats = pool.step(1)
    assert stats.substeps == 1
    assert stats.dropped_seconds == pytest.approx(1 - stats.time)
    pool.set_limits()
    assert pool.step(0.2).dropped_seconds == 0


def test_inlets_pause_at_the_most_particles(pool):
    most = pool.stats.particles + 200
    pool.set_limits(max_particles=most)
    pool.add_inlet(position=[0.5, 0.8, 0.25], size=[0.1, 0.1], velocity=[0, -2, 0])
    stats = pool.step(0.5)
    assert stats.particles <= most
    assert stats.emitted + stats.withheld == pytest.approx(0.1 * 0.1 * 2 * 0.5, rel=0.05)
    with pytest.raises(upwell.LimitError, match="max_particles"):
        pool.add_liquid(box={"min": [0.1, 0.7, 0.1], "max": [0.9, 0.9, 0.4]})


@pytest.mark.parametrize("method", ["apic", "sph"])
@pytest.mark.filterwarnings("ignore:a solve was capped")
def test_liquid_with_no_room_warns(method):
    stroke = [{"time": 0, "position": [0, 0, 0]}, {"time": 0.2, "position": [0.04, 0, 0]}]
    world = upwell.World(
        domain={"size": [0.4, 0.3, 0.2], "cell": 0.05},
        solver={"method": method},
        liquid=[{"box": {"min": [0, 0, 0], "max": [1, 1, 1]}}],
        solid=[{"box": {"min": [-1, -1, -1], "max": [0, 1, 1]}, "motion": stroke}],
    )
    with pytest.warns(upwell.UpwellWarning, match="no room"):
        world.step(0.2)


def test_a_refused_item_gets_no_other_items_index(dam):
    with pytest.raises(upwell.InputError, match=r"^solid\.sphere\.radius"):
        upwell.World(**dam).add_solid(name="mine", sphere={"center": [0, 0, 0], "radius": -1})


def test_a_capped_solve_warns(dam):
    world = upwell.World(**dam, solver={"max_iterations": 1})
    with pytest.warns(upwell.UpwellWarning, match="capped") as caught:
        assert world.step().capped_solves > 0
    assert caught[0].filename == __file__
    with pytest.warns(upwell.UpwellWarning, match="capped"):
        upwell.World(**{**dam, "time": {"settle": 0.1}}, solver={"max_iterations": 1})


@pytest.mark.filterwarnings("ignore::upwell.UpwellWarning")
def test_a_state_that_blows_up_is_an_error_until_reset(tank):
    full = [{"box": {"min": [0, 0, 0], "max": [1, 0.9, 0.5]}}]
    world = upwell.World(domain=tank["domain"], time={"step": 1e9}, liquid=full)
    world.set_gravity([0, -1e9, 0])
    with pytest.raises(upwell.SimulationError, match="no longer finite"):
        world.step(1e9)
    with pytest.raises(RuntimeError, match="reset"):
        world.surface()
    world.reset()
    assert world.step(0.01).volume == pytest.approx(0.45)


def test_a_slip_warns_once_at_the_next_step(pool):
    pool.add_solid(sphere={"center": [9, 9, 9], "radius": 0.1})
    with pytest.warns(upwell.UpwellWarning, match=r"^solid\[0\]") as caught:
        pool.step()
    assert [str(warning.message) for warning in caught] == pool.warnings
    pool.step()


def test_a_world_runs_on_the_device_asked_for(dam):
    cpu, *others = upwell.devices()
    assert upwell.World(**dam, backend="cpu", threads=1).device == dataclasses.replace(cpu, threads=1)
    assert {device.backend for device in others} == {"vulkan"}
    with pytest.raises(upwell.InputError, match="99"):
        upwell.World(**dam, device=99)
