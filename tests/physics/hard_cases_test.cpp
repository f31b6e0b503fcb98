/// Scenes with no good answer, or far from the usual, give a sound result or a message that names the cause.
#include <gmock/gmock.h>
#include <malloc.h>

#include "geometry/region.hpp"
#include "materials/every_method.hpp"
#include "support/folder.hpp"
#include "support/scenes.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using HardCases = EveryMethod;
UPWELL_WITH_EVERY_METHOD(HardCases);

const std::string full_tank_text = R"(
domain = { size = [0.4, 0.3, 0.2], cell = 0.05 }
time = { duration = 0.5, fps = 20 }
liquid = [{ box = { min = [0, 0, 0], max = [1, 1, 1] } }]
)";
const std::string piston_table = R"(
[[solid]]
box = { min = [-1, -1, -1], max = [0, 1, 1] }
motion = [{ time = 0, position = [0, 0, 0] }, { time = 0.5, position = [0.06, 0, 0] }]
)";
const std::string inlet_table = "inlet = [{ position = [0.2, 0, 0.1], radius = 0.06, velocity = [0, 0.6, 0] }]";

/// Bakes it to its end, and returns its warnings.
std::string bake_warnings(const std::string& text, Method method) {
  const Folder folder;
  const std::string word = method == Method::apic ? "apic" : method == Method::flip ? "flip" : "sph";
  std::string warnings;
  bake(parse_scene_file(text, "s.toml", {"solver.method=" + word}),
       {.folder = folder / "out", .world = on_cpu, .on_warning = [&](const std::string& one) { warnings += one; }});
  const std::vector<FrameStats> frames = BakeReader(folder / "out").stats();
  EXPECT_GE(frames.back().volume, frames.front().volume);
  return warnings;
}

TEST_P(HardCases, APistonOnASealedFullTankIsWarnedOf) {
  EXPECT_THAT(bake_warnings(full_tank_text + piston_table, GetParam()),
              testing::ContainsRegex("compressed.*no (way out|room)"));
}

TEST_P(HardCases, AnInletIntoAFullTankIsWarnedOf) {
  EXPECT_THAT(bake_warnings(full_tank_text + inlet_table, GetParam()),
              testing::ContainsRegex("compressed.*no (way out|room)"));
}

TEST_P(HardCases, ASolidThatAppearsInLiquidRaisesItsLevelCalmly) {
  World world = world_of(SceneBuilder({0.6, 0.6, 0.4}).cell(0.05).liquid(scenes::below(0.3)));
  run_for(world, 0.05);
  const Shape block = Box{{0.2, 0, 0.1}, {0.4, 0.2, 0.3}};
  world.add(Solid{.shape = block});
  for (const FrameStats& frame : run_for(world, 1)) ASSERT_LT(frame.max_speed, 2.5);
  for (const Float3& at : world.particles().positions) ASSERT_GT(Region(block).distance(to_glm(at)), -0.005);
  EXPECT_NEAR(world.height_at({0.1, 0, 0.2}), 0.3 + 0.008 / 0.24, 0.025);
}

TEST_P(HardCases, ASolidThatCrushesLiquidAgainstAWallLosesNone) {
  const Keyframes press{.keys = {{.time = 0, .position = Vec3{}}, {.time = 0.3, .position = Vec3{0, -0.25, 0}}}};
  World world = world_of(SceneBuilder({0.8, 0.6, 0.3})
                             .cell(0.05)
                             .liquid(scenes::below(0.15))
                             .add(Solid{.shape = Box{{0.2, 0.2, -1}, {0.6, 0.7, 1}}, .motion = press}));
  const std::uint64_t count = world.stats().particles;
  for (int frame = 0; frame < 60; ++frame) ASSERT_LT(world.advance().max_speed, tolerance(20));
  EXPECT_EQ(world.stats().particles, count);
  EXPECT_TRUE(is_closed(world.surface()));
  const auto is_trapped = [](const Float3& at) { return std::abs(at[0] - 0.4) < 0.19; };
  EXPECT_LT(std::ranges::count_if(world.particles().positions, is_trapped), count / 10);
}

TEST_P(HardCases, LiquidAtAHundredMetresASecondGainsNoEnergyAndPassesNoWall) {
  World world = world_of(SceneBuilder({1, 0.6, 0.6})
                             .cell(0.05)
                             .time({.fps = 500})
                             .liquid(Sphere{{0.2, 0.3, 0.3}, 0.17}, {100, 0, 0})
                             .add(Solid{.shape = Box{{0.7, -1, -1}, {0.71, 1, 1}}}));
  const double energy = world.stats().kinetic_energy;
  for (int frame = 0; frame < 20; ++frame) ASSERT_LT(world.advance().kinetic_energy, 1.001 * energy);
  EXPECT_LT(bounds_of(world.particles().positions).high.x, 0.7);
}

TEST_P(HardCases, ADomainOneCellThickHoldsItsLevel) {
  World world = world_of(SceneBuilder({0.6, 0.6, 0.04}).cell(0.04).liquid(Box{{0, 0, 0}, {0.32, 0.4, 1}}));
  run_for(world, 6);
  EXPECT_NEAR(2 * mean_of(world.particles().positions).y, 0.4 * 0.32 / 0.6, tolerance(0.03) * 0.213);
}

TEST(ADomainOneCellHigh, IsWarnedOf) {
  const auto warnings = [](double height) {
    return World(SceneBuilder({0.6, height, 0.6}).cell(0.04).liquid(Box{{0, 0, 0}, {0.3, 0.04, 0.6}}).build(),
                 {.backend = BackendKind::cpu})
        .warnings();
  };
  EXPECT_THAT(warnings(0.04), testing::ElementsAre(testing::HasSubstr("one cell high")));
  EXPECT_THAT(warnings(0.08), testing::IsEmpty());
}

class Squeezing : public EveryBackend {};
UPWELL_ON_EVERY_BACKEND(Squeezing);

TEST_P(Squeezing, IsCountedAsTheRoomThatWasTaken) {
  World world(parse_scene_file(full_tank_text + piston_table).scene(), backend());
  EXPECT_NEAR(world.advance(0.5).squeezed, 0.06 * 0.3 * 0.2, 2e-4);
}

TEST_P(Squeezing, CountsASolidThatAppearsInAFullTank) {
  World world(parse_scene_file(full_tank_text).scene(), backend());
  world.advance();
  world.add(Solid{.shape = Box{{0.1, 0.1, 0.05}, {0.3, 0.2, 0.15}}});
  EXPECT_NEAR(world.advance().squeezed, 0.2 * 0.1 * 0.1, 2e-4);
}

TEST(Endurance, TenMinutesOfSloshingKeepTheVolumeAndTheMemory) {
  World world(SceneBuilder({1.2, 0.8, 0.08})
                  .cell(0.04)
                  .time({.fps = 1})
                  .liquid(scenes::below(0.4))
                  .add(Solid{.shape = Shape(Box{{0.12, -1, -1}, {1.08, 2, 1}}).with_inverted(),
                             .motion = Sine{.amplitude = {0.03, 0, 0}, .period = 1.4}})
                  .build(),
              {.backend = BackendKind::cpu, .threads = 1});
  const auto mean_depth = [&world] {
    double sum = 0;
    for (int frame = 0; frame < 60; ++frame) {
      EXPECT_EQ(world.advance().capped_solves, 0);
      sum += 2 * mean_of(world.particles().positions).y;
    }
    return sum / 60;
  };
  const double first_depth = mean_depth();
  const std::size_t first_bytes = mallinfo2().uordblks + mallinfo2().hblkhd;
  for (int minute = 1; minute < 10; ++minute) EXPECT_NEAR(mean_depth(), first_depth, 0.02 * first_depth);
  EXPECT_LE(mallinfo2().uordblks + mallinfo2().hblkhd, first_bytes + 500'000);
}

}  // namespace
}  // namespace upwell::test
