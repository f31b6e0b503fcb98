from pathlib import Path

import pytest

import upwell

BALL = {"sphere": {"center": [0, 0, 0], "radius": 0.1}, "position": [0.2, 0.8, 0.25], "density": 500}


def state_of(world):
    particles = world.particles(by_id=True)
    solids = {name: solid.position.tolist() for name, solid in world.stats.solids.items()}
    return world.time, particles.positions.tobytes(), particles.velocities.tobytes(), solids


@pytest.mark.parametrize("backend", ["cpu", "vulkan"])
def test_a_loaded_world_goes_on_as_the_saved_one(dam, backend):
    world = upwell.World(**dam, solid=[BALL], backend=backend)
    world.add_inlet(name="tap", position=[0.8, 0.8, 0.25], radius=0.1, velocity=[0, -1, 0])
    world.step()
    world.save_checkpoint("saved.upw")
    sources = ["saved.upw", Path("saved.upw"), world.save_checkpoint()]
    copies = [upwell.World.load_checkpoint(source, backend=backend) for source in sources]
    for each in (world, *copies):
        each.inlets["tap"].switch(False)
        assert len(list(each.frames(progress=False))) == 3
    assert all(state_of(copy) == state_of(world) for copy in copies)


def test_a_bakes_checkpoint_is_a_world_with_its_scenes_settings(dam):
    upwell.bake(out="bake", **dam, solid=[BALL], surface={"detail": 2}, render={"size": [32, 16], "style": "sprites"})
    world = upwell.World.load_checkpoint("bake/checkpoint.upw")
    assert world.time == pytest.approx(0.2)
    assert world.frame_seconds == 0.05
    assert list(world.solids) == ["solid#0"]
    assert world.surface().positions.tobytes() == upwell.open_bake("bake")[-1].surface().positions.tobytes()
    assert world.render().pixels.shape == (16, 32, 4)
    world.add_drain(box={"min": [0, 0, 0], "max": [1, 0.1, 0.5]})
    assert world.step().drained > 0


def test_a_world_that_lost_an_item_since_its_last_step_loads(dam):
    world = upwell.World(**dam, solid=[BALL, {**BALL, "name": "kept", "position": [0.7, 0.8, 0.25]}])
    world.step()
    world.solids["solid#0"].remove()
    loaded = upwell.World.load_checkpoint(bytearray(world.save_checkpoint()))
    assert list(loaded.stats.solids) == ["kept"]
    assert set(loaded.step().loads) == {"kept", "domain"}


def test_what_is_no_sound_checkpoint_is_refused(pool):
    with pytest.raises(upwell.InputError, match="damaged"):
        upwell.World.load_checkpoint(pool.save_checkpoint()[:-1])
    with pytest.raises(upwell.InputError, match=r"missing\.upw"):
        upwell.World.load_checkpoint("missing.upw")
    with pytest.raises(upwell.InputError, match="path or its bytes"):
        upwell.World.load_checkpoint(7)
    with pytest.raises(upwell.OutputError, match="nowhere"):
        pool.save_checkpoint("nowhere/saved.upw")


def test_a_bake_is_resumed_to_the_same_bytes(dam):
    upwell.bake(out="whole", **dam)
    upwell.bake(out="parts", **{**dam, "time": {"duration": 0.1, "fps": 20}})
    assert len(upwell.bake(out="parts", resume=True, **dam)) == 5
    assert Path("parts/surface/0004.ply").read_bytes() == Path("whole/surface/0004.ply").read_bytes()
    with pytest.raises(upwell.InputError, match=r"material\.density"):
        upwell.bake(out="parts", resume=True, **dam, material={"density": 900})
    with pytest.raises(upwell.InputError, match="not both"):
        upwell.bake(out="parts", resume=True, overwrite=True, **dam)
