/// Free bodies that close off the liquid under them.
#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

constexpr double lid_level = 0.2;

SceneBuilder cylinder(double depth = lid_level) {
  return SceneBuilder({0.4, 0.4, 0.2}).cell(0.025).time({.fps = 30}).liquid(scenes::below(depth));
}

/// It is 0.1 m thick, and 2 mm clear of the walls.
Solid lid(double density, double from = 0, double to = 0.4) {
  return {.shape = Box{{from + 0.002, lid_level, 0.002}, {to - 0.002, lid_level + 0.1, 0.198}}, .density = density};
}

Inlet tap() { return {.position = {0.2, 0, 0.1}, .radius = 0.07, .velocity = {0, 1, 0}}; }

using Pistons = EveryBackend;
UPWELL_ON_EVERY_BACKEND(Pistons);

TEST_P(Pistons, TheLiquidBearsALidAndIsPressedByItsWeight) {
  for (const Adaptive adaptive : {Adaptive::off, Adaptive::full}) {
    World world(cylinder().solver({.adaptive = adaptive}).add(lid(3000)).build(), backend());
    const FrameStats last = run_for(world, 0.2).back();
    EXPECT_NEAR(last.solids[0].position.y, 0, 0.001);
    EXPECT_NEAR(last.squeezed, 0, 1e-6);
    EXPECT_EQ(last.capped_solves, 0);
    const double pressure = scenes::weight * (3 * 0.1 + lid_level / 2);
    EXPECT_NEAR(world.snapshot().pressure_at({0.2, lid_level / 2, 0.1}), pressure, 0.05 * pressure);
  }
}

TEST_P(Pistons, AnInletLiftsALidByWhatItDelivers) {
  World world(cylinder().add(lid(2000)).add(tap()).build(), backend());
  const FrameStats last = run_for(world, 0.3).back();
  const double rise = last.emitted / (0.4 * 0.2);
  EXPECT_NEAR(last.solids[0].position.y, rise, 0.1 * rise);
}

TEST_P(Pistons, TheHeavierOfTwoLiftsTheOther) {
  const Box wall{{0.175, 0.1, -1}, {0.225, 1, 1}};
  World world(cylinder().add(lid(1500, 0, 0.175)).add(lid(500, 0.225)).solid(wall).build(), backend());
  const std::vector<SolidState> lids = run_for(world, 0.2).back().solids;
  EXPECT_LT(lids[0].position.y, -0.005);
  EXPECT_NEAR(lids[1].position.y, -lids[0].position.y, 0.002);
}

TEST_P(Pistons, ABoreOfSolidsHoldsOneWhereverItLiesInTheGrid) {
  for (const double shift : {0.0, 0.008, 0.017}) {
    const Box bore{{0.05 + shift, -1, 0.03}, {0.25 + shift, 1, 0.17}};
    const Box plug{{0.055 + shift, 0.1 + shift, 0.035}, {0.245 + shift, 0.2, 0.165}};
    World world(
        cylinder(0.1 + shift).add(Solid{.shape = plug, .density = 2000}).solid(Shape(bore).with_inverted()).build(),
        backend());
    EXPECT_NEAR(run_for(world, 0.2).back().solids[0].position.y, 0, 0.008) << shift;
  }
}

TEST_P(Pistons, NoneHangsBySuction) {
  World world(cylinder().add(lid(2000)).build(), backend());
  world.set_gravity({0, scenes::gravity, 0});
  EXPECT_GT(run_for(world, 0.2).back().solids[0].position.y, 0.09);
}

TEST(APiston, ThatReachesTheCeilingSqueezesTheLiquid) {
  World world(cylinder().add(lid(2000)).add(tap()).build(), on_cpu);
  const auto height = [](const FrameStats& frame) { return frame.solids[0].position.y; };
  run_for(world, 0.5);
  const std::vector<FrameStats> frames = run_for(world, 0.5);
  const auto [lowest, highest] = std::ranges::minmax(frames, {}, height);
  EXPECT_NEAR(height(highest), 0.1, 0.01);
  // It is not borne while it is stopped, so it bobs.
  EXPECT_GT(height(lowest), 0.1 - 0.025);
  const FrameStats& last = frames.back();
  const double too_much = last.emitted - 0.1 * 0.4 * 0.2;
  // The count comes before the solve, and so includes some of a fall that the solve then prevents.
  EXPECT_GT(last.squeezed, too_much);
  EXPECT_LT(last.squeezed, 2 * too_much);
}

TEST(APiston, IsNoCorkOnTheFloorOfAFullTank) {
  World world(cylinder(1).add(Solid{.shape = Box{{0.1, 0, 0.05}, {0.3, 0.1, 0.15}}, .density = 500}).build(), on_cpu);
  EXPECT_GT(run_for(world, 0.6).back().solids[0].position.y, 0.1);
}

}  // namespace
}  // namespace upwell::test
