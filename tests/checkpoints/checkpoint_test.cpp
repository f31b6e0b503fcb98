#include "upwell/checkpoint.hpp"

#include <gmock/gmock.h>

#include "support/backends.hpp"
#include "support/busy_scene.hpp"
#include "support/folder.hpp"
#include "support/scenes.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

/// All that a world tells of its state, to the last bit.
struct Readings {
  std::vector<double> numbers;
  std::vector<Vec3> vectors;
  Particles particles;
  SurfaceMesh surface;
};

Readings readings_of(const World& world) {
  const FrameStats stats = world.stats();
  std::vector<double> numbers = world.probes();
  numbers.insert(numbers.end(),
                 {world.time(), stats.volume, stats.emitted, stats.drained, stats.kinetic_energy, stats.max_divergence,
                  1.0 * stats.substeps, static_cast<double>(world.profile().substeps)});
  std::vector<Vec3> vectors;
  for (const SolidState& solid : stats.solids)
    vectors.insert(vectors.end(), {solid.position, solid.velocity, solid.angular_velocity, solid.impulse});
  for (const LoadSample& sample : stats.loads) vectors.push_back(sample.domain.force);
  return {numbers, vectors, world.particles(), world.surface()};
}

void expect_alike(const World& one, const World& other) {
  const Readings a = readings_of(one);
  const Readings b = readings_of(other);
  EXPECT_EQ(a.numbers, b.numbers);
  EXPECT_TRUE(a.vectors == b.vectors);
  EXPECT_TRUE(a.particles.ids == b.particles.ids);
  EXPECT_TRUE(a.particles.positions == b.particles.positions);
  EXPECT_TRUE(a.particles.velocities == b.particles.velocities);
  EXPECT_TRUE(a.surface.positions == b.surface.positions);
}

class Checkpoints : public EveryBackend {
 protected:
  static World busy(const Overrides& overrides = {}, const WorldOptions& options = backend()) {
    return World(parse_scene_file(busy_scene, "busy", overrides).scene(), options);
  }

  /// Saves the world, and expects that it and the loaded one stay alike.
  static World expect_same_future(World& world, const std::function<void(World&)>& play = {}) {
    World loaded = load_checkpoint(save_checkpoint(world), backend());
    for (int frame = 0; frame < 3; ++frame) {
      SCOPED_TRACE(frame);
      expect_alike(loaded, world);
      for (World* each : {&world, &loaded}) {
        if (play && frame > 0) play(*each);
        each->advance(0.03);
      }
    }
    return loaded;
  }
};
UPWELL_ON_EVERY_BACKEND(Checkpoints);

TEST_P(Checkpoints, ALoadedWorldGoesOnBitForBit) {
  World world = busy();
  expect_same_future(world);
  world.advance(0.15);
  ASSERT_GT(world.stats().drained, 0);
  ASSERT_GT(world.stats().emitted, 0);
  expect_same_future(world);
}

TEST_P(Checkpoints, SoDoesOneWithFlipThinWallsAndSettling) {
  World world = busy({"solver.method=flip", "time.settle=0.05", "solid.paddle.shell=true"});
  expect_same_future(world);
  expect_same_future(world);
}

TEST_P(Checkpoints, SavingChangesNoResult) {
  World saved = busy();
  World left_alone = busy();
  for (int frame = 0; frame < 2; ++frame) {
    save_checkpoint(saved);
    saved.advance();
    left_alone.advance();
  }
  expect_alike(saved, left_alone);
}

TEST_P(Checkpoints, HoldAllThatTheHostHasDoneAndHasAskedFor) {
  WorldOptions options = backend();
  options.draggable = true;
  World world(parse_scene_file(busy_scene).scene(), options);
  const SolidId post = world.add(Solid{.shape = Capsule{{0.2, 0, 0.1}, {0.2, 0.5, 0.1}, 0.06}});
  const SolidId boat = world.add(Solid{.shape = Box{{-0.08, -0.05, -0.08}, {0.08, 0.05, 0.08}}});
  const auto play = [&](World& any) {
    const SolidState state = any.solid_state(boat);
    const Vec3 place = any.time() == 0 ? Vec3{0.25, 0.3, 0.38} : state.position;
    any.set_body(boat, {.pose = {place, state.rotation}, .velocity = state.velocity, .mass = 1, .inertia = {1, 1, 1}});
  };
  for (int frame = 0; frame < 2; ++frame) {
    play(world);
    world.advance(0.03);
  }
  world.remove(world.find_solid("flap").value_or(SolidId{99}));
  const SolidId late = world.add(Solid{.shape = Sphere{{0.55, 0.1, 0.1}, 0.07}});
  world.drag_solid(post, {0.03, 0, 0});
  play(world);
  world.advance(0.03);

  // None of this has taken effect when the world is saved.
  play(world);
  world.set_pose(world.find_solid("paddle").value_or(SolidId{99}), {{0.05, 0, 0}});
  world.teleport(late, {{0, 0.05, 0.1}});
  world.drag_solid(world.find_solid("cork").value_or(SolidId{99}), {0.4, 0.5, 0.25});
  world.switch_inlet(world.find_inlet("tap").value_or(InletId{99}), false);
  world.set_gravity({6, -5, 0});
  world.add(Liquid{.shape = Sphere{{1, 0.6, 0.25}, 0.1}});
  world.remove_liquid(Sphere{{0.3, 0.1, 0.3}, 0.1});
  World loaded = expect_same_future(world, play);
  EXPECT_EQ(loaded.add(Solid{.shape = Sphere{{1, 0, 0}, 0.1}}), world.add(Solid{.shape = Sphere{{1, 0, 0}, 0.1}}));

  world.reset();
  loaded.reset();
  EXPECT_TRUE(loaded.find_solid("flap") && !loaded.has(late));
  expect_alike(loaded, world);
}

TEST_P(Checkpoints, AWorldWithoutLiquidCanBeSaved) {
  World world(SceneBuilder({1, 1, 1}).resolution(8).build(), backend());
  world.advance();
  expect_same_future(world, [](World& any) { any.add(Liquid{.shape = scenes::below(0.3)}); });
  EXPECT_GT(world.particle_count(), 0);
}

TEST(VulkanCheckpoints, PassFromEitherBackEndToTheOther) {
  const auto by_id = [](const World& world) {
    std::vector<Float3> positions(world.particle_count());
    world.copy_particles({.positions = {positions.data()}, .capacity = positions.size(), .by_id = true});
    return positions;
  };
  World world(scenes::splash().drain(Sphere{{0, 0, 0}, 0.15}).build(), on_cpu);
  for (const WorldOptions& other : {on_vulkan, on_cpu}) {
    world.advance(0.1);
    World moved = load_checkpoint(save_checkpoint(world), other);
    EXPECT_NE(moved.device().backend, world.device().backend);
    EXPECT_NEAR(moved.pressure_at({0.2, 0.1, 0.3}), world.pressure_at({0.2, 0.1, 0.3}), 0.1);
    const FrameStats expected = world.advance(0.01);
    EXPECT_NEAR(moved.advance(0.01).kinetic_energy, expected.kinetic_energy, 0.01 * expected.kinetic_energy);
    const std::vector<Float3> here = by_id(world);
    const std::vector<Float3> there = by_id(moved);
    ASSERT_EQ(there.size(), here.size());
    for (std::size_t i = 0; i < here.size(); ++i)
      ASSERT_THAT(there[i], testing::Pointwise(testing::FloatNear(0.05F / 50), here[i]));
    world = std::move(moved);
  }
}

TEST(CheckpointFiles, HoldMeshesAndNeedNothingBeside) {
  const Folder folder;
  World world(
      scenes::splash().solid(Shape(load_mesh("builtin:knot")).with_scale(0.3).with_position({0.4, 0.2, 0.3})).build(),
      on_cpu);
  world.advance();
  save_checkpoint(world, folder / "world.upw");
  EXPECT_THAT(folder.list(""), testing::ElementsAre("world.upw"));
  World loaded = load_checkpoint(folder / "world.upw", on_cpu);
  world.advance();
  loaded.advance();
  expect_alike(loaded, world);
  EXPECT_THROW(save_checkpoint(world, folder / "no/such/folder.upw"), OutputError);
  EXPECT_THROW(load_checkpoint(folder / "missing.upw"), InputError);
}

TEST(CheckpointFiles, LiquidOfManyPiecesComesBackInItsOrder) {
  World world(scenes::dam_break(48).build(), on_cpu);
  world.advance();
  ASSERT_GT(world.particle_count(), 3 << 16);
  const Particles loaded = load_checkpoint(save_checkpoint(world), on_cpu).particles();
  EXPECT_TRUE(loaded.ids == world.particles().ids && loaded.velocities == world.particles().velocities);
}

}  // namespace
}  // namespace upwell::test
