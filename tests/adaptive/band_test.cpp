/// A band of particles over an interior that the inventory owns.
#include <gmock/gmock.h>

#include <set>

#include "adaptive/inventory_rig.hpp"
#include "support/measures.hpp"
#include "support/scene_text.hpp"
#include "support/scenes.hpp"
#include "upwell/checkpoint.hpp"
#include "upwell/remesh.hpp"

namespace upwell::test {
namespace {

/// Walls cut its last cells: to a sliver without seeds along x, and to one and a half along z.
SceneBuilder deep_pool(Adaptive mode, const Shape& liquid = scenes::below(1.3)) {
  return SceneBuilder({0.805, 1.8, 0.275}).cell(0.05).time({.fps = 20}).solver({.adaptive = mode}).liquid(liquid);
}

SceneBuilder deep_wave(Adaptive mode) { return deep_pool(mode, Plane{{0.4, 1.3, 0}, {0.5, 1, 0.1}}); }

class Band : public EveryBackend {};

TEST_P(Band, ACalmPoolStaysCalmAndHasItsPressureWeightAndShape) {
  const World uniform(deep_pool(Adaptive::off).build(), on_cpu);
  for (const Adaptive mode : {Adaptive::band, Adaptive::full}) {
    World world(deep_pool(mode).build(), backend());
    EXPECT_EQ(world.stats().volume, uniform.stats().volume);
    EXPECT_GT(bounds_of(world.particles().positions).low.y, 0.99);
    const FrameStats last = run_for(world, 0.25).back();
    EXPECT_LT(last.max_speed, 1e-4);
    EXPECT_NEAR(last.peak_density, 1, 1e-3);
    EXPECT_NEAR(last.loads.back().domain.force.y / (scenes::weight * 0.805 * 1.3 * 0.275), -1, 1e-3);
    const Snapshot snapshot = world.snapshot();
    for (const Vec3& place : {Vec3{0.805, 0, 0.275}, Vec3{0.33, 0.41, 0.1}, Vec3{0, 0.9, 0}}) {
      EXPECT_NEAR(world.pressure_at(place) / scenes::weight, 1.3 - place.y, 1e-3);
      EXPECT_NEAR(snapshot.pressure_at(place), world.pressure_at(place), 1);
      EXPECT_NEAR(world.height_at(place), 1.3, 1e-3);
      EXPECT_NEAR(snapshot.height_at(place), 1.3, 1e-3);
    }
    const SurfaceMesh mesh = world.surface();
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_EQ(mesh.positions.size(), uniform.surface().positions.size());
    EXPECT_NEAR(enclosed_volume(mesh) / enclosed_volume(uniform.surface()), 1, 1e-4);
  }
}

TEST_P(Band, ACornerOfTwoSliversStaysCalmAndPassesTheAudit) {
  WorldOptions watched = backend();
  watched.on_solve = [](const SolveSnapshot& solve) { EXPECT_THAT(audit(solve).failures, testing::IsEmpty()); };
  World world(SceneBuilder({0.86, 1.62, 0.21})
                  .cell(0.05)
                  .solver({.adaptive = Adaptive::full})
                  .liquid(scenes::below(1.4))
                  .build(),
              watched);
  EXPECT_LT(world.advance(0.2).max_speed, 1e-4);
  EXPECT_NEAR(world.height_at({0.1, 0, 0.1}), 1.4, 1e-3);
  EXPECT_TRUE(is_closed(world.surface()));
}

// The inventory follows it: cells are taken ahead and given up behind, and particles pass through the rest.
TEST_P(Band, ABlockInFlightStaysWhole) {
  World world(SceneBuilder({2.4, 1.3, 0.1})
                  .cell(0.05)
                  .gravity({0, 0, 0})
                  .time({.fps = 10, .step = 0.02})
                  .solver({.adaptive = Adaptive::full})
                  .liquid(Box{{0.1, 0.1, 0}, {1.3, 1.2, 1}}, {1, 0, 0})
                  .build(),
              backend());
  const double inventory = world.stats().inventory_volume;
  for (const FrameStats& frame : run_for(world, 0.6)) {
    EXPECT_LT(frame.peak_density, 1.4);
    EXPECT_GT(frame.inventory_volume, 0.6 * inventory);
    EXPECT_NEAR(frame.max_speed, 1, 1e-3);
  }
  EXPECT_EQ(count_parts(world.surface()), 1);
  EXPECT_NEAR(bounds_of(world.surface().positions).high.x, 1.9, 0.025);
}

TEST_P(Band, AnInletInASealedTankPassesTheAudit) {
  WorldOptions watched = backend();
  watched.on_solve = [](const SolveSnapshot& solve) { EXPECT_THAT(audit(solve).failures, testing::IsEmpty()); };
  const Inlet inlet{.position = {0.2, 0.3, 0.15}, .radius = 0.1, .velocity = {1, 0, 0}};
  World world(deep_pool(Adaptive::full, scenes::below(2)).add(inlet).build(), watched);
  EXPECT_GT(world.advance(0.05).emitted, 0);
}

TEST_P(Band, DeepBlocksHaveNoFineStorage) {
  const auto lowest_block = [](Adaptive mode) {
    const InventoryRig rig(deep_pool(mode).build(), GetParam());
    return std::ranges::min(rig.backend->snapshot_grid(), {}, [](const auto& block) { return block.block.y; }).block.y;
  };
  EXPECT_EQ(lowest_block(Adaptive::band), 0);
  EXPECT_EQ(lowest_block(Adaptive::full), 2);
}

// Of two runs that are alike up to it, only one has the last hand-over.
TEST_P(Band, AHandOverKeepsVolumeAndMomentum) {
  InventoryRig with(deep_wave(Adaptive::full).build(), GetParam());
  InventoryRig without(deep_wave(Adaptive::full).build(), GetParam());
  for (int step = 0; step < 8; ++step) {
    for (InventoryRig* rig : {&with, &without}) rig->run(substep_stages, 0.03);
  }
  const std::vector<std::uint32_t> ids = with.backend->particles().ids;
  const std::set<std::uint32_t> before(ids.begin(), ids.end());
  with.run(substep_stages, 0.03);
  without.run_without({Stage::absorb_particles, Stage::release_particles, Stage::take_cells}, 0.03);
  const std::vector<std::uint32_t> after = with.backend->particles().ids;
  const auto stayed = std::ranges::count_if(after, [&before](std::uint32_t id) { return before.contains(id); });
  EXPECT_GT(std::ssize(after) - stayed, 10);
  EXPECT_GT(std::ssize(before) - stayed, 10);
  EXPECT_EQ(std::set(after.begin(), after.end()).size(), after.size());
  EXPECT_EQ(with.content().w, without.content().w);
  EXPECT_LT(glm::distance(with.content(), without.content()), 1e-7 * with.report.inventory.totals.stir);
}

TEST_P(Band, SolvesAndTransfersPassTheAuditWhichChangesNoResult) {
  for (const Adaptive mode : {Adaptive::inventory, Adaptive::full}) {
    WorldOptions watched = backend();
    int solves = 0;
    watched.on_solve = [&](const SolveSnapshot& solve) {
      EXPECT_THAT(audit(solve).failures, testing::IsEmpty());
      EXPECT_LE(audit(solve).residual, 1e-4);
      EXPECT_GT(solve.inventory.size(), 100);
      EXPECT_EQ(solve.merged.empty(), mode != Adaptive::full);
      EXPECT_EQ(summarize(solve).wet_regions.size(), 1);
      ++solves;
    };
    World audited(deep_wave(mode).build(), watched);
    World plain(deep_wave(mode).build(), backend());
    for (World* world : {&audited, &plain}) run_for(*world, 0.2);
    EXPECT_EQ(solves, 4);
    EXPECT_TRUE(audited.particles().positions == plain.particles().positions);
  }
}

TEST_P(Band, ASealedTankBuoysABallAndKeepsItsPressureLowestAtTheTop) {
  const auto rise = [](Adaptive mode) {
    const Scene scene = SceneBuilder({0.8, 1.6, 0.4})
                            .cell(0.05)
                            .time({.fps = 20})
                            .solver({.adaptive = mode})
                            .liquid(scenes::below(2))
                            .add(Solid{.shape = Shape(Sphere{{}, 0.12}).with_position({0.4, 0.4, 0.2}), .density = 500})
                            .build();
    World world(scene, mode == Adaptive::off ? on_cpu : backend());
    const FrameStats last = run_for(world, 0.2).back();
    const double highest_centre = mode == Adaptive::off ? 1.575 : 1.55;
    EXPECT_NEAR(world.pressure_at({0.1, 1.2, 0.1}) / scenes::weight, highest_centre - 1.2, 0.01);
    return last.solids[0].velocity.y;
  };
  EXPECT_NEAR(rise(Adaptive::full) / rise(Adaptive::off), 1, 0.02);
}

TEST_P(Band, WhatTheHostPutsDeepUnderWaterMeetsParticles) {
  World world(deep_pool(Adaptive::full).build(), backend());
  const double volume = world.advance(0.01).volume;
  world.remove_liquid(Box{{0.1, 0.1, 0.05}, {0.2, 0.2, 0.15}});
  EXPECT_NEAR(world.advance(0.001).drained, 0.001, 1e-9);
  world.add(Solid{.shape = Box{{0.4, 0.3, 0.05}, {0.6, 0.5, 0.2}}});
  EXPECT_NEAR(world.advance(0.001).volume, volume - 0.001, 1e-9);
  const Bounds inside{{0.42, 0.32, 0.07}, {0.58, 0.48, 0.18}};
  for (const Float3& position : world.particles().positions) ASSERT_GT(inside.squared_distance(to_glm(position)), 0);
  EXPECT_NEAR(enclosed_volume(world.surface()) / volume, 1, 0.01);
}

TEST_P(Band, ALoadedWorldGoesOnBitForBit) {
  for (const Adaptive mode : {Adaptive::inventory, Adaptive::full}) {
    World world(deep_wave(mode).build(), backend());
    run_for(world, 0.15);
    world.add(Drain{.shape = Sphere{{0.2, 0, 0.1}, 0.1}});
    World loaded = load_checkpoint(save_checkpoint(world), backend());
    for (World* each : {&world, &loaded}) run_for(*each, 0.15);
    EXPECT_TRUE(loaded.particles().ids == world.particles().ids);
    EXPECT_TRUE(loaded.particles().velocities == world.particles().velocities);
    EXPECT_EQ(loaded.stats().inventory_peak_fill, world.stats().inventory_peak_fill);
    EXPECT_EQ(loaded.stats().kinetic_energy, world.stats().kinetic_energy);
  }
}

UPWELL_ON_EVERY_BACKEND(Band);

TEST(BandOnVulkan, AgreesWithTheCpu) {
  for (const Adaptive mode : {Adaptive::inventory, Adaptive::band, Adaptive::full}) {
    const Scene scene = deep_wave(mode)
                            .slip(false)
                            .add(ForceField{.vortex = Vortex{{0.4, 0.5, 0}, {0, 0, 1}, 3}})
                            .solid(Sphere{{0.7, 0.1, 0.1}, 0.12})
                            .build();
    World host(scene, on_cpu);
    World device(scene, on_vulkan);
    for (World* world : {&host, &device}) {
      for (int step = 0; step < 3; ++step) world->advance(0.02);
    }
    EXPECT_NEAR(device.stats().particles, host.stats().particles, 5);
    EXPECT_NEAR(device.stats().kinetic_energy / host.stats().kinetic_energy, 1, 1e-3);
    EXPECT_NEAR(device.stats().inventory_peak_fill, host.stats().inventory_peak_fill, 0.002);
    EXPECT_NEAR(device.stats().pressure_iterations, host.stats().pressure_iterations, 1);
    for (const Vec3& place : {Vec3{0.1, 0.1, 0.1}, Vec3{0.3, 0.7, 0.27}, Vec3{0.8, 0.6, 0}}) {
      EXPECT_NEAR(device.speed_at(place), host.speed_at(place), 1e-3);
      EXPECT_NEAR(device.pressure_at(place), host.pressure_at(place), 5);
    }
    EXPECT_EQ(device.surface().positions.size(), host.surface().positions.size());
    EXPECT_NEAR(enclosed_volume(device.surface()) / enclosed_volume(host.surface()), 1, 1e-4);
  }
}

TEST(BandOnVulkan, PoolsThatMustGrowGiveTheSameBits) {
  const Scene scene = deep_pool(Adaptive::full, Box{{0, 0, 0}, {0.55, 1.5, 1}}).gravity({20, 0, 0}).build();
  InventoryRig roomy(scene, BackendKind::vulkan);
  InventoryRig tight(scene, BackendKind::vulkan, {}, {.tight_pools = true});
  const std::uint64_t seeded = roomy.report.particles.count;
  for (int step = 0; step < 16; ++step) {
    for (InventoryRig* rig : {&roomy, &tight}) rig->run(substep_stages, 0.03);
  }
  EXPECT_GT(roomy.report.particles.count, seeded + 1000);
  EXPECT_TRUE(tight.backend->particles().positions == roomy.backend->particles().positions);
  EXPECT_TRUE(tight.content() == roomy.content());
}

TEST(BandOnTheCpu, AnyNumberOfThreadsGivesTheSameBits) {
  World one(deep_wave(Adaptive::full).build(), {.backend = BackendKind::cpu, .threads = 1});
  World several(deep_wave(Adaptive::full).build(), {.backend = BackendKind::cpu, .threads = 5});
  for (World* world : {&one, &several}) run_for(*world, 0.4);
  EXPECT_TRUE(one.particles().ids == several.particles().ids);
  EXPECT_TRUE(one.particles().positions == several.particles().positions);
}

TEST(BandOnTheCpu, ABakeIsMeshedAgainWithItsInterior) {
  const Folder folder;
  const Overrides deep{"domain.size=[0.5,1.5,0.25]", "domain.resolution=30", "liquid[0].box.max=[0.5,1.2,1]",
                       "solver.adaptive=full", "output.particles=true"};
  bake(parse_scene_file(small_scene, "scene", deep), {.folder = folder / "bake", .world = on_cpu});
  EXPECT_THAT(folder.lines("bake/frames.csv").at(0), testing::HasSubstr(",inventory_volume,inventory_peak_fill,"));
  remesh(folder / "bake", {.overrides = {"surface.detail=2"}, .world = on_cpu});
  EXPECT_NEAR(enclosed_volume(BakeReader(folder / "bake").read(3).surface), 0.5 * 1.2 * 0.25, 1e-4);
  folder.write("bake/interior/0002.stocks", folder.read("bake/interior/0002.stocks").substr(0, 60));
  EXPECT_THAT(refusal_of([&] { remesh(folder / "bake", {.world = on_cpu}); }), testing::HasSubstr("0002.stocks"));
}

TEST(BandOnTheCpu, LiquidThatIsRemovedFromTheInteriorMakesRoomUnderTheLimit) {
  const Scene scene = deep_pool(Adaptive::full).build();
  const auto seeds = static_cast<std::uint64_t>(std::llround(World(scene, on_cpu).stats().volume / std::pow(0.025, 3)));
  World world(scene, {.backend = BackendKind::cpu, .limits = {.max_particles = seeds}});
  world.advance(0.01);
  world.remove_liquid(Box{{0.1, 0.1, 0}, {0.3, 0.3, 0.2}});
  world.add(Liquid{.shape = Box{{0.1, 1.5, 0}, {0.2, 1.6, 0.1}}});
  EXPECT_NEAR(world.advance(0.01).emitted, 0.001, 1e-9);
}

TEST(BandOnTheCpu, RelaxationCannotSolveOnMergedCells) {
  EXPECT_THAT(refusal_of([] {
                scene_with("", {"solver.adaptive=full", "solver.pressure=relaxation"});
              }),
              testing::HasSubstr(R"("full" needs solver.pressure = "multigrid")"));
}

SolveSnapshot last_solve(Adaptive mode) {
  SolveSnapshot last;
  World(deep_wave(mode).build(),
        {.backend = BackendKind::cpu, .on_solve = [&last](const auto& solve) { last = solve; }})
      .advance(0.1);
  return last;
}

TEST(InventoryAudit, FindsEachKindOfFault) {
  using Cell = SolveSnapshot::InventoryCell;
  const SolveSnapshot sound = last_solve(Adaptive::inventory);
  const auto failures_after = [&sound](const std::function<void(Cell&)>& spoil) {
    SolveSnapshot solve = sound;
    spoil(solve.inventory[solve.inventory.size() / 5]);
    return testing::PrintToString(audit(solve).failures);
  };
  EXPECT_THAT(failures_after([](Cell& cell) { cell.flows[1] += 0.001F; }), testing::HasSubstr("a coarse rate"));
  EXPECT_THAT(failures_after([](Cell& cell) { cell.limit = 0.99F; }), testing::HasSubstr("a donor's limit"));
  EXPECT_THAT(failures_after([](Cell& cell) { cell.transfers[2][3] += 0.01F; }), testing::HasSubstr("a transfer"));
  EXPECT_THAT(failures_after([](Cell& cell) { cell.transfers[0][1] += 0.01F; }), testing::HasSubstr("a transfer"));
  EXPECT_THAT(failures_after([](Cell& cell) { cell.after[3] += 0.01F; }), testing::HasSubstr("a cell's update"));
}

// Each junction is a square, so A is semi-definite if its entries are the ones that the solve used.
TEST(InventoryAudit, TheMixedMatrixIsSymmetricAndIsTheOneThatWasSolved) {
  const Folder folder;
  save_solve(folder / "a.solve", last_solve(Adaptive::full));
  const SolveSnapshot solve = load_solve(folder / "a.solve");
  std::vector<SolveSnapshot::Flow> flows = solve.flows;
  flows.insert(flows.end(), solve.merged_flows.begin(), solve.merged_flows.end());
  std::vector<double> products(flows.size());
  for (const auto& [row, column, value] : lower_triangle(solve)) {
    ASSERT_LE(column, row);
    products[row] += value * flows[column].solution;
    if (column != row) products[column] += value * flows[row].solution;
  }
  for (std::size_t i = 0; i < flows.size(); ++i)
    ASSERT_NEAR(products[i], flows[i].rhs, (i < solve.flows.size() ? 1 : 8) * 1.01e-4 * solve.cell) << i;
}

}  // namespace
}  // namespace upwell::test
