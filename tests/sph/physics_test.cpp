/// SPH against theory, through the public API.
#include <gmock/gmock.h>

#include <numbers>

#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scene_text.hpp"
#include "support/scenes.hpp"
#include "upwell/checkpoint.hpp"

namespace upwell::test {
namespace {

using testing::HasSubstr;

/// In cells of 2.5 cm.
SceneBuilder sph_tank(const Vec3& size) {
  return SceneBuilder(size).cell(0.025).time({.fps = 20}).solver({.method = Method::sph});
}

double rms_speed(const FrameStats& stats) {
  return std::sqrt(2 * stats.kinetic_energy / scenes::density / stats.volume);
}

/// Over the substeps of these frames, which are about equally long.
template <class Samples, class Value>
double mean_over(const std::vector<FrameStats>& frames, Samples FrameStats::*samples, const Value& value) {
  double sum = 0;
  double count = 0;
  for (const FrameStats& frame : frames) {
    for (const auto& sample : frame.*samples) sum += value(sample);
    count += static_cast<double>((frame.*samples).size());
  }
  return sum / count;
}

TEST(SphWater, RestsUnderItsWeightWithNoGapAtTheWalls) {
  World world(sph_tank({0.21, 0.4, 0.16})
                  .liquid(scenes::below(0.25))
                  .solid(Sphere{{0.12, 0.1, 0.08}, 0.05})
                  .probe("", ProbeKind::pressure, {0.03, 0.04, 0.03})
                  .build(),
              on_cpu);
  run_for(world, 1.5);
  const std::vector<FrameStats> frames = run_for(world, 0.5);
  EXPECT_LT(rms_speed(frames.back()), 0.01);
  for (const FrameStats& frame : frames) EXPECT_LT(frame.density_error, 1e-3);
  const double level = world.height_at({0.03, 0, 0.03});
  const double sunken = 4 * std::numbers::pi / 3 * std::pow(0.05, 3);
  EXPECT_NEAR(level, (frames.back().volume + sunken) / (0.21 * 0.16), 0.005);
  const double pressure = scenes::weight * (level - 0.04);
  EXPECT_NEAR(mean_over(frames, &FrameStats::probes, [](const auto& row) { return row.values[0]; }), pressure,
              0.05 * pressure);
  const double lift = mean_over(frames, &FrameStats::loads, [](const auto& row) { return row.solids[0].force.y; });
  EXPECT_NEAR(lift, scenes::weight * sunken, 0.15 * scenes::weight * sunken);
  const double load = scenes::weight * frames.back().volume;
  EXPECT_NEAR(lift + mean_over(frames, &FrameStats::loads, [](const auto& row) { return row.domain.force.y; }), -load,
              0.01 * load);
  // The first layer stands a quarter of a cell from the floor, so the second layer is not among these.
  std::vector<Float3> lowest = world.particles().positions;
  std::erase_if(lowest, [](const Float3& at) { return at[1] > 0.45 * 0.025; });
  EXPECT_NEAR(mean_of(lowest).y / 0.025, 0.25, 0.03);
}

TEST(SphWater, StaysCalmInADeepTank) {
  World world(sph_tank({0.1, 1.5, 0.1}).liquid(scenes::below(1.25)).build(), on_cpu);
  const FrameStats last = run_for(world, 1.5).back();
  EXPECT_LT(rms_speed(last), 0.01 * std::sqrt(scenes::gravity * 1.25));
  EXPECT_LT(last.density_error, 1e-3);
  EXPECT_LT(last.peak_density, 1.1);
}

TEST(SphWater, ADamBreakStaysWithinItsDensityErrorAndNeverGainsEnergy) {
  for (const double allowed : {1e-3, 2e-4}) {
    World world(sph_tank({0.6, 0.6, 0.1})
                    .solver({.method = Method::sph, .density_error = allowed})
                    .time({.fps = 20, .cfl = allowed < 1e-3 ? 0.1 : 0.25})
                    .liquid(Box{{0, 0, 0}, {0.2, 0.3, 1}})
                    .build(),
                on_cpu);
    double energy = scenes::weight * world.stats().volume * 0.15;
    for (int frame = 0; frame < 16; ++frame) {
      const FrameStats stats = world.advance();
      EXPECT_LT(stats.density_error, allowed) << frame;
      EXPECT_EQ(stats.capped_solves, 0);
      const double now = stats.kinetic_energy + scenes::weight * stats.volume * mean_of(world.particles().positions).y;
      EXPECT_LT(now, 1.002 * std::exchange(energy, now)) << frame;
    }
  }
}

TEST(SphWater, FallsFreelyFromACeilingAndDownAWall) {
  World world(sph_tank({0.2, 1, 0.2}).liquid(Box{{0, 0.9, 0}, {0.1, 1, 0.1}}).build(), on_cpu);
  run_for(world, 0.3);
  for (const Float3& velocity : world.particles().velocities) ASSERT_NEAR(velocity[1], -0.3 * scenes::gravity, 0.01);
}

TEST(SphWater, DropsThatCollideKeepTheirMomentumAndSpin) {
  World world(sph_tank({2, 2, 2})
                  .gravity({0, 0, 0})
                  .liquid(Sphere{{0.9, 0.98, 1}, 0.07}, {1, 0, 0})
                  .liquid(Sphere{{1.1, 1.02, 1}, 0.07}, {-0.5, 0, 0})
                  .build(),
              on_cpu);
  const auto momenta = [&] {
    const Particles particles = world.particles();
    dvec3 spin(0);
    for (std::size_t i = 0; i < particles.ids.size(); ++i)
      spin += glm::cross(to_glm(particles.positions[i]) - 1.0, to_glm(particles.velocities[i]));
    return std::pair(mean_of(particles.velocities), spin / static_cast<double>(particles.ids.size()));
  };
  const auto [linear, angular] = momenta();
  const double energy = world.stats().kinetic_energy;
  EXPECT_LT(run_for(world, 0.25).back().kinetic_energy, 0.9 * energy);
  EXPECT_TRUE(is_near(momenta().first, linear, 1e-5));
  EXPECT_TRUE(is_near(momenta().second, angular, 1e-3 * glm::length(angular)));
}

TEST(SphWater, ASheetHoldsBackADeepSideFromAShallowOne) {
  World world(sph_tank({0.3, 0.4, 0.1})
                  .liquid(Box{{0, 0, 0}, {0.15, 0.25, 1}})
                  .liquid(Box{{0.15, 0, 0}, {0.3, 0.1, 1}})
                  .add(Solid{.shape = Box{{0.15, -1, -1}, {2, 1, 1}}, .shell = true})
                  .build(),
              on_cpu);
  run_for(world, 0.5);
  const double push = scenes::weight * 0.1 * (0.25 * 0.25 - 0.1 * 0.1) / 2;
  EXPECT_NEAR(mean_over(run_for(world, 0.5), &FrameStats::loads, [](const auto& row) { return row.solids[0].force.x; }),
              push, 0.1 * push);
  EXPECT_NEAR(world.height_at({0.07, 0, 0.05}), 0.25, 0.005);
  EXPECT_NEAR(world.height_at({0.22, 0, 0.05}), 0.1, 0.005);
}

TEST(SphBodies, FloatWhereArchimedesSays) {
  for (const double density : {50.0, 500.0, 2500.0}) {
    const Shape slab = Shape(Box{{-0.1, -0.04, -0.075}, {0.1, 0.04, 0.075}}).with_position({0.175, 0.19, 0.125});
    World world(
        sph_tank({0.35, 0.35, 0.25}).liquid(scenes::below(0.15)).add(Solid{.shape = slab, .density = density}).build(),
        on_cpu);
    run_for(world, 1.5);
    double height = 0;
    for (const FrameStats& frame : run_for(world, 0.5)) height += frame.solids[0].position.y / 10;
    const double draught = 0.08 * density / scenes::density;
    if (density < scenes::density) {
      EXPECT_NEAR(height, 0.15 + draught * 0.03 / 0.0875 + 0.04 - draught, 0.3 * 0.025) << density;
    } else {
      // On the floor, or on one layer of particles.
      EXPECT_THAT(height, testing::AllOf(testing::Gt(0.039), testing::Lt(0.04 + 0.025 / 2)));
    }
  }
}

TEST(SphWater, AnInletUnderWaterRaisesTheLevelByItsFlow) {
  World world(sph_tank({0.2, 0.5, 0.2})
                  .liquid(scenes::below(0.15))
                  .add(Inlet{.position = {0.1, 0, 0.1}, .radius = 0.04, .velocity = {0, 0.5, 0}, .stop = 1})
                  .build(),
              on_cpu);
  for (const FrameStats& frame : run_for(world, 2)) EXPECT_LT(frame.max_speed, 2.5);
  EXPECT_NEAR(2 * mean_of(world.particles().positions).y, 0.15 + std::numbers::pi * 0.04 * 0.04 * 0.5 / 0.04, 0.005);
}

TEST(SphWater, AnInletInTheFloorFillsATankWithoutScattering) {
  World world(sph_tank({0.2, 0.3, 0.2})
                  .add(Inlet{.position = {0.1, 0, 0.1}, .size = {{0.2, 0.2}}, .velocity = {0, 0.1, 0}, .stop = 1})
                  .build(),
              on_cpu);
  for (const FrameStats& frame : run_for(world, 1)) EXPECT_LT(frame.max_speed, 0.7);
  // While it runs, the inlet holds the lowest layer a little off the floor.
  run_for(world, 0.2);
  EXPECT_NEAR(2 * mean_of(world.particles().positions).y, 0.1, 0.01);
}

TEST(SphWater, AJetLeavesItsNozzleInOnePiece) {
  World world(
      sph_tank({0.6, 1, 0.6}).add(Inlet{.position = {0.3, 0.1, 0.3}, .radius = 0.04, .velocity = {0, 3, 0}}).build(),
      on_cpu);
  for (const FrameStats& frame : run_for(world, 0.15)) EXPECT_LT(frame.density_error, 1e-3);
  for (const Float3& at : world.particles().positions) EXPECT_LT(std::hypot(at[0] - 0.3, at[2] - 0.3), 0.07);
}

TEST(SphWater, GivesTheSameBitsOnAnyNumberOfThreadsAndFarFromTheCorner) {
  const auto splash = [](int threads, Search search) {
    World world(sph_tank({0.5, 0.4, 0.25})
                    .solver({.method = Method::sph, .search = search})
                    .liquid(Box{{0, 0, 0}, {0.15, 0.2, 1}})
                    .build(),
                {.backend = BackendKind::cpu, .threads = threads});
    run_for(world, 0.25);
    return world.particles().velocities;
  };
  for (const Search search : {Search::grid, Search::tree}) EXPECT_TRUE(splash(1, search) == splash(3, search));

  const auto collision = [](double at) {
    World world(SceneBuilder({2 * at, 32, 32})
                    .cell(1)
                    .gravity({0, 0, 0})
                    .solver({.method = Method::sph})
                    .liquid(Box{{at - 3, 14, 14}, {at, 17, 17}}, {1, 0, 0})
                    .liquid(Box{{at, 15, 14}, {at + 3, 18, 17}}, {-1, 0, 0})
                    .build(),
                on_cpu);
    world.advance(2);
    return world.particles().velocities;
  };
  EXPECT_TRUE(collision(16) == collision(2'000'000));
}

TEST(SphSettings, ThoseWithoutAMeaningAreRefusedByName) {
  for (const std::string setting : {"solver.tolerance=1e-4", "solver.pressure=multigrid", "solver.flip_ratio=0.9",
                                    "solver.density_iterations=2", "solver.adaptive=band", "time.cfl=2"}) {
    EXPECT_THAT(refusal_of([&] {
                  scene_with("", {"solver.method=sph", setting});
                }),
                testing::AllOf(HasSubstr(setting.substr(0, setting.find('=')) + ": "), HasSubstr("sph")));
  }
  EXPECT_THAT(refusal_of([] { scenes::pool().solver({.method = Method::sph, .tolerance = 1}).build(); }),
              HasSubstr("solver.tolerance"));
  const Scene scene = scene_with("", {"solver.method=sph", "solver.search=tree", "solver.density_error=0.002"});
  EXPECT_EQ(scene.solver.search, Search::tree);
  EXPECT_EQ(scene.solver.density_error, 0.002);
  EXPECT_THAT(refusal_of([&] { World(scene, {.backend = BackendKind::cpu, .on_solve = [](const auto&) {}}); }),
              HasSubstr("audit"));
  EXPECT_THAT(World(scene_with("", {"solver.search=tree"}), on_cpu).warnings(),
              testing::ElementsAre(HasSubstr("solver.search")));
}

using SphWorlds = EveryBackend;
UPWELL_ON_EVERY_BACKEND(SphWorlds);

TEST_P(SphWorlds, StartUncompressedOnAFloorOffTheSeedsLattice) {
  World world(sph_tank({0.1, 0.2, 0.1}).liquid(scenes::below(0.13)).solid(scenes::below(0.0305)).build(), backend());
  EXPECT_EQ(world.stats().max_speed, 0);
  EXPECT_EQ(world.stats().particles, 8 * 8 * 8);
  EXPECT_LT(world.advance(0.02).density_error, 1e-3);
}

TEST_P(SphWorlds, ReportACappedSolveAndLiquidThatIsCrushed) {
  SceneBuilder pool = sph_tank({0.05, 0.4, 0.05}).liquid(scenes::below(0.3));
  World capped(SceneBuilder(pool).solver({.method = Method::sph, .max_iterations = 1}).build(), backend());
  const FrameStats stats = capped.advance(0.06);
  EXPECT_GT(stats.capped_solves, 0);
  EXPECT_GT(stats.density_error, 1e-3);

  for (int i = 0; i < 40; ++i)
    pool.add(Inlet{.position = {0.025, 0.35, 0.025}, .radius = 0.02, .velocity = {0, -9, 0}});
  World crushed(pool.time({.step = 0.004}).build(), backend());
  EXPECT_THAT([&] { crushed.advance(0.02); }, testing::ThrowsMessage<SimulationError>(HasSubstr("squeezed")));
}

/// One of everything that SPH meets.
Scene busy_sph(Search search) {
  const Shape cork = Shape(Sphere{{}, 0.04}).with_position({0.08, 0.09, 0.06});
  return sph_tank({0.25, 0.25, 0.125})
      .solver({.method = Method::sph, .search = search})
      .liquid(scenes::below(0.1))
      .add(Solid{.shape = cork, .density = 300})
      .add(Inlet{.position = {0.18, 0.12, 0.06}, .radius = 0.02, .velocity = {0, -0.6, 0}})
      .add(ForceField{.acceleration = {1, 0, 0}})
      .drain(Sphere{{0.25, 0, 0}, 0.04})
      .probe("", ProbeKind::pressure, {0.03, 0.02, 0.03})
      .build();
}

TEST_P(SphWorlds, GoOnFromACheckpointBitForBit) {
  World world(busy_sph(Search::tree), backend());
  world.advance(0.05);
  ASSERT_GT(world.stats().drained, 0);
  ASSERT_GT(world.stats().emitted, 0);
  World loaded = load_checkpoint(save_checkpoint(world), backend());
  EXPECT_EQ(loaded.probes(), world.probes());
  for (World* each : {&world, &loaded}) each->advance(0.03);
  EXPECT_TRUE(loaded.particles().positions == world.particles().positions);
  EXPECT_TRUE(loaded.particles().velocities == world.particles().velocities);
  EXPECT_EQ(loaded.stats().solids[0].velocity, world.stats().solids[0].velocity);
}

TEST(VulkanSph, MovesABodyAsTheCpuDoesAndTakesUpItsCheckpoint) {
  World host(busy_sph(Search::grid), on_cpu);
  host.advance(0.02);
  World device = load_checkpoint(save_checkpoint(host), on_vulkan);
  const FrameStats expected = host.advance(0.04);
  const FrameStats found = device.advance(0.04);
  ASSERT_GT(expected.solids[0].velocity.y, 0.02);
  EXPECT_TRUE(is_near(to_glm(found.solids[0].velocity), to_glm(expected.solids[0].velocity), 0.005));
  EXPECT_NEAR(found.kinetic_energy, expected.kinetic_energy, 0.02 * expected.kinetic_energy);
  EXPECT_NEAR(found.volume, expected.volume, 2e-3 * expected.volume);
  EXPECT_TRUE(is_closed(device.surface()));
}

}  // namespace
}  // namespace upwell::test
