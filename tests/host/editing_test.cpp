#include <gmock/gmock.h>

#include <set>

#include "support/backends.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

class Editing : public EveryBackend {};

SceneBuilder empty_trough() { return SceneBuilder({1, 0.6, 0.25}).cell(0.05); }
SceneBuilder full_trough() { return empty_trough().liquid(scenes::below(0.2)); }

const Box left_half{{0, 0, 0}, {0.5, 0.2, 0.25}};
const Box upright_block{{-0.1, 0, -1}, {0.1, 0.5, 1}};

auto refuses(const char* text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); }

int count_within(const World& world, const Bounds& box) {
  const std::vector<Float3> positions = world.particles().positions;
  return static_cast<int>(
      std::ranges::count_if(positions, [&](const Float3& point) { return box.squared_distance(to_glm(point)) == 0; }));
}

TEST_P(Editing, WhatIsAddedBeforeTheFirstStepIsPartOfTheScene) {
  const Solid rock{.shape = Sphere{{0.4, 0, 0.1}, 0.12}};
  World whole(empty_trough().liquid(left_half).add(rock).build(), backend());
  World pieced(empty_trough().build(), backend());
  pieced.add(Liquid{.shape = left_half});
  EXPECT_GT(pieced.particle_count(), whole.particle_count());
  pieced.remove(pieced.add(Drain{.shape = left_half}));
  pieced.add(rock);
  whole.advance(0.1);
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(pieced.advance(0.1).emitted, 0);
    EXPECT_EQ(pieced.particles().positions, whole.particles().positions);
    pieced.reset();
  }
}

TEST_P(Editing, AChangeElsewhereLeavesTheRunAsItWas) {
  const Scene scene = full_trough()
                          .add(Solid{.name = "spare", .shape = Sphere{{5, 5, 5}, 0.1}})
                          .add(Solid{.shape = Shape(upright_block).with_position({0.8, 0, 0}),
                                     .motion = Sine{.amplitude = {0.05, 0, 0}}})
                          .add(Solid{.shape = Sphere{{0.4, 0.3, 0.12}, 0.08}, .density = 400})
                          .add(Inlet{.position = {0.1, 0.5, 0.12}, .radius = 0.04, .velocity = {0, -1, 0}})
                          .build();
  World plain(scene, backend());
  World edited(scene, backend());
  plain.advance(0.1);
  edited.advance(0.1);
  edited.remove(SolidId{0});
  EXPECT_EQ(edited.place_of(SolidId{2}), 1U);
  EXPECT_EQ(edited.advance(0.1).emitted, plain.advance(0.1).emitted);
  EXPECT_EQ(edited.particles().positions, plain.particles().positions);
  EXPECT_EQ(edited.solid_state(SolidId{2}).position, plain.solid_state(SolidId{2}).position);
}

TEST_P(Editing, AThinGateThatIsAddedHoldsUntilItIsRemoved) {
  World world(empty_trough().liquid(left_half).build(), backend());
  world.advance(0.02);
  const SolidId gate = world.add(Solid{.shape = Mesh(box_mesh({0.6, -1, -1}, {0.61, 1, 1}))});
  const Bounds beyond{{0.61, 0, 0}, {1, 1, 1}};
  world.advance(0.4);
  EXPECT_EQ(count_within(world, beyond), 0);
  EXPECT_GT(world.solid_state(gate).impulse.x, 0);
  world.remove(gate);
  world.advance(0.3);
  EXPECT_GT(count_within(world, beyond), 100);
  EXPECT_FALSE(world.has(gate));
}

TEST_P(Editing, LiquidComesAndGoesAndTheLedgerBalances) {
  World world(empty_trough().liquid(scenes::below(0.1)).build(), backend());
  const double start = world.advance(0.02).volume;
  // Twice, and over what is there: it fills only what is empty.
  world.add(Liquid{.shape = scenes::below(0.2)});
  world.add(Liquid{.shape = scenes::below(0.2)});
  EXPECT_NEAR(world.advance(0.1).emitted, start, 1e-12);
  EXPECT_NEAR(world.height_at({0.5, 0, 0.1}), 0.2, 0.002);

  world.remove_liquid(scenes::below(1));
  world.add(Liquid{.shape = left_half});
  const FrameStats stats = world.advance(0.2);
  EXPECT_NEAR(stats.drained, 2 * start, 1e-12);
  EXPECT_NEAR(stats.volume, start, 1e-12);
  EXPECT_NEAR(stats.volume, start + stats.emitted - stats.drained, 1e-12);
  EXPECT_TRUE(world.scene().drains.empty());
  const std::vector<std::uint32_t> ids = world.particles().ids;
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), stats.particles);
}

TEST_P(Editing, InletsDrainsAndFieldsAreAddedMovedAndRemoved) {
  World world(empty_trough().gravity({0, 0, 0}).build(), backend());
  world.advance(0.5);
  const InletId tap = world.add(Inlet{.position = {0.1, 0.1, 0.125}, .size = {{0.1, 0.1}}, .velocity = {1, 0, 0}});
  world.teleport(tap, {{0.2, 0.1, 0.125}, Quaternion::from_degrees({0, 0, 90})});
  EXPECT_NEAR(world.advance(0.1).emitted, 0.001, 1e-5);
  world.remove(tap);
  EXPECT_NEAR(mean_of(world.particles().velocities).y, 1, 0.05);

  const ForceFieldId wind = world.add(ForceField{.acceleration = {0, 10, 0}});
  world.teleport(wind, {.rotation = Quaternion::from_degrees({0, 0, 180})});
  const double before = mean_of(world.particles().velocities).y;
  world.advance(0.1);
  EXPECT_NEAR(mean_of(world.particles().velocities).y, before - 1, 0.05);
  world.remove(wind);

  const DrainId hose = world.add(Drain{.shape = Shape(Box{{-0.05, 0, 0}, {0.05, 1, 1}}).with_position({0.6, 0, 0})});
  EXPECT_EQ(world.advance(0.02).drained, 0);
  world.set_pose(hose, {{0, 0, 0}});
  EXPECT_EQ(world.advance(0.1).particles, 0U);
}

TEST_P(Editing, APoseEachFrameMovesLiquidAsAMotionDoes) {
  const Shape paddle = Shape(upright_block).with_position({0.1, 0, 0});
  const Keyframes keys{{{0, Vec3{0.1, 0, 0}}, {0.25, Vec3{0.35, 0, 0}}}};
  World keyed(full_trough().add(Solid{.shape = paddle, .motion = keys}).build(), backend());
  World posed(full_trough().solid(paddle).build(), backend());
  for (int frame = 1; frame <= 10; ++frame) {
    posed.set_pose(SolidId{0}, {{0.1 + 0.025 * frame, 0, 0}});
    posed.advance(0.025);
    keyed.advance(0.025);
  }
  EXPECT_NEAR(posed.solid_state(SolidId{0}).velocity.x, 1, 1e-9);
  EXPECT_GT(keyed.stats().kinetic_energy, 1);
  EXPECT_NEAR(posed.stats().kinetic_energy / keyed.stats().kinetic_energy, 1, 1e-3);
}

TEST_P(Editing, ATeleportFlingsNothingAndLeavesNoLiquidInside) {
  const Bounds ball{{-0.2, 0, -1}, {0.2, 0.3, 1}};
  for (const Shape& shape :
       {Shape(Box{to_vec3(ball.low), to_vec3(ball.high)}), Shape(Mesh(box_mesh(ball.low, ball.high)))}) {
    World world(full_trough().solid(shape.with_position({-0.5, 0, 0})).build(), backend());
    const double volume = world.advance(0.02).volume;
    world.teleport(SolidId{0}, {{0.5, 0, 0}});
    double fastest = 0;
    for (int frame = 0; frame < 45; ++frame) fastest = std::max(fastest, world.advance(1.0 / 60).max_speed);
    // That of a fall through the pool's depth. A sweep would have had 60 m/s.
    EXPECT_LT(fastest, std::sqrt(2 * scenes::gravity * 0.2));
    EXPECT_EQ(count_within(world, {{0.31, 0, 0}, {0.69, 0.29, 1}}), 0);
    EXPECT_EQ(world.stats().volume, volume);
    EXPECT_NEAR(world.height_at({0.15, 0, 0.1}) + world.height_at({0.85, 0, 0.1}), 2 * 0.2 / 0.6, 0.07);
  }
}

UPWELL_ON_EVERY_BACKEND(Editing);

TEST(Edits, ASolidTakesAlongWhatItCarriesAndAResetBringsThatBack) {
  World world(full_trough()
                  .add(Solid{.name = "boat", .shape = Sphere{{0.5, 0.3, 0.12}, 0.08}, .density = 400})
                  .add(Solid{.name = "mast", .shape = Sphere{{0.5, 0.4, 0.12}, 0.03}, .parent = "boat"})
                  .add(Drain{.shape = Sphere{{0.5, 0.5, 0.12}, 0.01}, .parent = "mast"})
                  .add(Spring{.between = {"boat", Vec3{0, 0, 0}}, .stiffness = 1})
                  .add(Probe{.position = {0.5, 0.3, 0.1}, .parent = "boat"})
                  .build(),
              on_cpu);
  world.advance(0.02);
  world.remove(world.find_solid("boat").value_or(SolidId{9}));
  const SolidId later = world.add(Solid{.shape = Sphere{{0, 0, 0}, 0.1}});
  EXPECT_FALSE(world.has(DrainId{0}) || world.has(SolidId{1}));
  EXPECT_TRUE(world.advance(0.02).probes.back().values.empty());
  world.reset();
  EXPECT_TRUE(world.has(DrainId{0}));
  EXPECT_FALSE(world.has(later));
  EXPECT_NE(world.add(Solid{.shape = Sphere{{0, 0, 0}, 0.1}}), later);
}

TEST(Edits, AFreeBodyIsAddedAndTeleportedWhileTheWorldRuns) {
  World world(empty_trough().build(), on_cpu);
  world.advance(1);
  const SolidId ball = world.add(Solid{.shape = Shape(Sphere{{}, 0.05}).with_position({0.2, 0.5, 0.12}), .mass = 1});
  world.advance(0.1);
  EXPECT_NEAR(world.solid_state(ball).velocity.y, -0.981, 1e-6);
  world.teleport(ball, {{0.7, 0.5, 0.12}});
  world.advance(0.05);
  EXPECT_NEAR(world.solid_state(ball).position.x, 0.7, 1e-9);
  EXPECT_NEAR(world.solid_state(ball).velocity.y, -0.4905, 1e-6);
  EXPECT_THAT([&] { world.set_pose(ball, {}); }, refuses("moves freely"));
}

TEST(Edits, LiquidThatIsPouredJustBeforeASolidComesLeavesRoomForIt) {
  World world(empty_trough().build(), on_cpu);
  world.advance(0.01);
  world.add(Liquid{.shape = scenes::below(0.2)});
  world.add(Solid{.shape = left_half});
  EXPECT_NEAR(world.advance(0.01).volume, 0.025, 1e-12);
}

TEST(Edits, ARefusedOneChangesNothing) {
  World world(full_trough().build(), on_cpu);
  World untouched(full_trough().build(), on_cpu);
  world.advance(0.02);
  untouched.advance(0.02);
  const Mesh sheet(TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}});
  EXPECT_THAT([&] { world.add(Solid{.shape = sheet, .density = 1}); }, refuses("no volume"));
  EXPECT_THAT([&] { world.add(Solid{.shape = Sphere{{}, std::nan("")}}); }, refuses("radius"));
  EXPECT_THAT([&] { world.add(Drain{.shape = left_half, .parent = "nobody"}); }, refuses("nobody"));
  EXPECT_THAT([&] { world.remove(InletId{0}); }, refuses("no inlet"));
  EXPECT_TRUE(world.scene().solids.empty());
  EXPECT_TRUE(world.warnings().empty());
  world.advance(0.02);
  untouched.advance(0.02);
  EXPECT_EQ(world.particles().positions, untouched.particles().positions);
  world.add(Solid{.shape = Sphere{{9, 9, 9}, 0.1}});
  EXPECT_THAT(world.warnings(), testing::ElementsAre(testing::HasSubstr("outside the domain")));
}

}  // namespace
}  // namespace upwell::test
