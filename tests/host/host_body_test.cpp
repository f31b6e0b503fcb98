#include <utility>

#include "geometry/rigid.hpp"
#include "support/backends.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

class HostBodies : public EveryBackend {};

constexpr double tick = 1.0 / 60;
constexpr double cube_side = 0.2;

/// A cube that can only rise and sink, in a game that applies each impulse a frame late.
struct Game {
  Game(const WorldOptions& options, double density, double height)
      : world(SceneBuilder({0.64, 0.8, 0.64})
                  .cell(0.04)
                  .liquid(scenes::below(0.32))
                  .solid(Box{to_vec3(dvec3(-cube_side / 2)), to_vec3(dvec3(cube_side / 2))})
                  .build(),
              options),
        body{.pose = {{0.32, height, 0.32}}, .mass = density * std::pow(cube_side, 3)} {}

  /// The game's floor and ceiling bound the cube's centre.
  void play(int frames, double floor = 0, double ceiling = 1) {
    for (int frame = 0; frame < frames; ++frame) {
      const double impulse = world.solid_state(solid).impulse.y;
      world.set_body(solid, body);
      world.advance(tick);
      double& height = body.pose.position.y;
      body.velocity.y = std::clamp(body.velocity.y + impulse / body.mass - scenes::gravity * tick,
                                   (floor - height) / tick, (ceiling - height) / tick);
      height += body.velocity.y * tick;
    }
  }

  double draught() const { return world.snapshot().level_at({0.06, 0, 0.06}) - (body.pose.position.y - cube_side / 2); }

  World world;
  HostBody body;
  SolidId solid{0};
};

TEST_P(HostBodies, OneThatTheHostHoldsUnderFeelsItsBuoyancyAndStirsNothing) {
  Game game(backend(), 200, 0.16);
  game.play(40, 0.16, 0.16);
  EXPECT_NEAR(game.world.solid_state(SolidId{0}).impulse.y / tick / (scenes::weight * std::pow(cube_side, 3)), 1, 0.03);
  EXPECT_LT(game.world.stats().max_speed, 0.1);
}

UPWELL_ON_EVERY_BACKEND(HostBodies);

TEST(HostBody, LightAndHeavyOnesSettleAtArchimedesDraught) {
  for (const double density : {20, 50, 700}) {
    Game game(on_cpu, density, 0.45);
    game.play(360);
    double draught = 0;
    for (int frame = 0; frame < 60; ++frame) {
      game.play(1);
      draught += game.draught() / 60;
      ASSERT_LT(std::abs(game.body.velocity.y), 0.1) << density;
    }
    EXPECT_NEAR(draught, cube_side * density / scenes::density, 0.01) << density;
  }
}

TEST(HostBody, ACorkLeavesTheFloorAndAStoneRestsThere) {
  Game cork(on_cpu, 300, cube_side / 2);
  cork.play(120, cube_side / 2);
  EXPECT_GT(cork.body.pose.position.y, 0.25);
  Game stone(on_cpu, 2500, cube_side / 2);
  stone.play(120, cube_side / 2);
  EXPECT_NEAR(stone.body.pose.position.y, cube_side / 2, 1e-9);
  EXPECT_LT(stone.world.stats().max_speed, 0.1);
}

TEST(HostBody, APartMayMoveWithinIt) {
  Game game(on_cpu, 100, 0.4);
  game.world.remove(SolidId{0});
  game.solid = game.world.add(Solid{.name = "hull", .shape = Box{{-0.1, -0.1, -0.1}, {0.1, 0.1, 0.1}}});
  const SolidId keel = game.world.add(Solid{.shape = Box{{-0.1, -0.14, -0.06}, {0.1, -0.1, 0.06}}, .parent = "hull"});
  game.play(120);
  for (int frame = 0; frame < 30; ++frame) {
    game.world.set_pose(keel, {{0.002 * frame, 0, 0}});
    game.play(1);
    ASSERT_LT(game.world.stats().max_speed, 0.5);
  }
}

TEST(HostBody, AJumpAShortStepOrSilenceFlingsNothing) {
  Game game(on_cpu, 500, 0.32);
  game.play(20);
  game.world.set_body(game.solid, game.body);
  EXPECT_LT(game.world.advance(1e-4).max_speed, 0.5);
  game.body.pose.position = {0.32, 0.7, 0.32};
  game.body.velocity = {};
  game.world.set_body(game.solid, game.body);
  for (int frame = 0; frame < 30; ++frame) ASSERT_LT(game.world.advance(tick).max_speed, 2);
  EXPECT_NEAR(game.world.solid_state(game.solid).position.y, 0.7, 1e-3);
}

TEST(HostBody, ItStillFloatsWhenTimeIsDropped) {
  Game game({.backend = BackendKind::cpu, .limits = {.max_substeps = 1}}, 600, 0.3);
  Scene scene = game.world.scene();
  scene.time.step = tick / 2;
  game.world = World(scene, {.backend = BackendKind::cpu, .limits = {.max_substeps = 1}});
  game.play(300);
  EXPECT_NEAR(game.world.stats().dropped_seconds, tick / 2, 1e-12);
  EXPECT_NEAR(game.draught(), 0.6 * cube_side, 0.02);
}

TEST(HostBody, ItsImpulsesAreThoseOfTheSameFreeBody) {
  const Shape plank = Shape(Box{{-0.2, -0.04, -0.1}, {0.2, 0.04, 0.1}})
                          .with_rotation(Quaternion::from_degrees({0, 30, 20}))
                          .with_position({0.5, 0.5, 0.5});
  World own(scenes::pool().add(Solid{.shape = plank, .mass = 2}).build(), on_cpu);
  World hosted(scenes::pool().solid(plank).build(), on_cpu);
  hosted.set_body(SolidId{0},
                  {.pose = {plank.position, plank.rotation},
                   .mass = 2,
                   .inertia = to_vec3(dvec3(0.04 * 0.04 + 0.01, 0.04 + 0.01, 0.04 + 0.04 * 0.04) * 2.0 / 3.0)});
  const SolidState expected = own.advance(0.03).solids[0];
  const SolidState found = hosted.advance(0.03).solids[0];
  const auto error = [](const Vec3& a, const Vec3& b) {
    return glm::distance(to_glm(a), to_glm(b)) / glm::length(to_glm(b));
  };
  EXPECT_LT(error(found.impulse, expected.impulse), 0.01);
  EXPECT_LT(error(found.angular_impulse, expected.angular_impulse), 0.01);
  EXPECT_LT(error(found.angular_velocity, expected.angular_velocity), 0.01);
}

}  // namespace
}  // namespace upwell::test
