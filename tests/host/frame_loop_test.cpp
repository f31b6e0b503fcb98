#include <gmock/gmock.h>

#include <map>

#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

class FrameLoop : public EveryBackend {};

TEST_P(FrameLoop, ASnapshotReadsAsTheProbesDoAndOutlivesItsWorld) {
  auto world = std::make_unique<World>(scenes::splash().build(), backend());
  world->advance(0.2);
  const Snapshot snapshot = world->snapshot();
  std::vector<std::pair<Vec3, dvec3>> readings;
  for (double x = 0.03; x < 1.2; x += 0.09) {
    const Vec3 point{x, 0.08, 0.2};
    readings.emplace_back(point, dvec3(world->height_at(point), world->pressure_at(point), world->speed_at(point)));
  }
  ASSERT_GT(smallest(readings[3].second), 0.1);
  world->advance_async(0.05);
  world.reset();
  for (const auto& [point, expected] : readings) {
    EXPECT_NEAR(snapshot.height_at(point), expected.x, 1e-5);
    EXPECT_NEAR(snapshot.pressure_at(point), expected.y, 0.1);
    EXPECT_NEAR(glm::length(to_glm(snapshot.velocity_at(point))), expected.z, 1e-5);
  }
}

TEST_P(FrameLoop, ParticlesAreCopiedAtAnyStrideAndInIdOrder) {
  World world(scenes::splash().drain(Box{{0, 0, 0}, {0.1, 0.1, 1}}).build(), backend());
  world.advance(0.1);
  const Particles all = world.particles();
  std::map<std::uint32_t, std::size_t> places;
  for (std::size_t i = 0; i < all.ids.size(); ++i) places[all.ids[i]] = i;
  struct Vertex {
    Float3 position;
    int untouched = 7;
    std::uint32_t id;
  };
  std::vector<Vertex> vertices(all.ids.size());
  for (const bool by_id : {false, true}) {
    world.copy_particles({.positions = {&vertices[0].position, sizeof(Vertex)},
                          .ids = {&vertices[0].id, sizeof(Vertex)},
                          .capacity = vertices.size(),
                          .by_id = by_id,
                          .axes = {{2, 0, 1}, {-2, 2, 2}}});
    for (const Vertex& vertex : vertices) {
      const auto& [x, y, z] = all.positions[places.at(vertex.id)];
      ASSERT_EQ(vertex.position, (Float3{-2 * z, 2 * x, 2 * y}));
      ASSERT_EQ(vertex.untouched, 7);
    }
  }
  EXPECT_EQ(std::ranges::adjacent_find(vertices, std::greater_equal(), &Vertex::id), vertices.end());
  EXPECT_THROW(world.copy_particles({.capacity = vertices.size() - 1}), InputError);
}

TEST_P(FrameLoop, InletsPauseAtTheLimitAndGoOnWhenThereIsRoom) {
  WorldOptions options = backend();
  options.limits.max_particles = 500;
  const Inlet tap{.position = {0.25, 0.3, 0.25}, .size = {{0.2, 0.2}}, .velocity = {0, -1, 0}};
  World world(SceneBuilder({0.5, 0.5, 0.5}).cell(0.05).add(tap).build(), options);
  double withheld = 0;
  for (int frame = 0; frame < 20; ++frame) {
    withheld += world.advance(0.02).withheld;
    ASSERT_LE(world.stats().particles, 500U);
  }
  EXPECT_GT(world.stats().particles, 440U);
  EXPECT_NEAR(world.stats().emitted + withheld, 0.04 * 0.4, 2e-5);
  EXPECT_THAT([&] { world.add(Liquid{.shape = scenes::below(1)}); },
              testing::ThrowsMessage<LimitError>(testing::HasSubstr("max_particles")));
  world.remove_liquid(scenes::below(1));
  world.add(Liquid{.shape = scenes::below(0.025)});
  EXPECT_LE(world.advance(0.02).particles, 500U);
  const double before = world.stats().emitted;
  world.set_limits({});
  EXPECT_NEAR(world.advance(0.02).emitted - before, 0.04 * 0.02, 2e-5);
}

UPWELL_ON_EVERY_BACKEND(FrameLoop);

TEST(StepLimits, TimeThatIsCutIsDroppedAndNeverOwed) {
  const Scene scene = scenes::splash().build();
  World limited(scene, {.backend = BackendKind::cpu, .limits = {.max_substeps = 2}});
  World again(scene, {.backend = BackendKind::cpu, .threads = 1, .limits = {.max_substeps = 2}});
  // Further than two substeps can carry it.
  limited.set_pose(SolidId{0}, {{0.2, 0, 0}});
  again.set_pose(SolidId{0}, {{0.2, 0, 0}});
  const FrameStats cut = limited.advance(1);
  EXPECT_EQ(cut.substeps, 2);
  EXPECT_FALSE(cut.interrupted);
  EXPECT_GT(cut.dropped_seconds, 0.8);
  EXPECT_DOUBLE_EQ(cut.time + cut.dropped_seconds, 1);
  EXPECT_DOUBLE_EQ(cut.solids[0].position.x, 0.2);
  const FrameStats next = limited.advance(0.01);
  EXPECT_EQ(next.dropped_seconds, 0);
  EXPECT_DOUBLE_EQ(next.time, cut.time + 0.01);
  again.advance(1);
  again.advance(0.01);
  EXPECT_EQ(limited.particles().positions, again.particles().positions);

  limited.set_limits({.budget_seconds = 1e-12});
  EXPECT_EQ(limited.advance(1).substeps, 1);
  EXPECT_THROW(limited.set_limits({.budget_seconds = std::nan("")}), InputError);
}

TEST(StepLimits, AVesselThatTheHostCarriesKeepsItsLiquidWhenTimeIsDropped) {
  const Box inside{{0.1, 0.1, 0.1}, {0.4, 0.4, 0.4}};
  const Scene scene = SceneBuilder({1.5, 0.5, 0.5})
                          .cell(0.05)
                          .time({.step = 0.005})
                          .liquid(Box{inside.min, {0.4, 0.25, 0.4}})
                          .add(Solid{.shape = inside, .shell = true})
                          .build();
  World world(scene, {.backend = BackendKind::cpu, .limits = {.max_substeps = 1}});
  for (int frame = 1; frame <= 100; ++frame) {
    if (frame <= 40) world.set_pose(SolidId{0}, {{0.025 * frame, 0, 0}});
    EXPECT_NEAR(world.advance(0.02).dropped_seconds, 0.015, 1e-12);
  }
  EXPECT_NEAR(world.solid_state(SolidId{0}).position.x, 1, 1e-6);
  EXPECT_GT(bounds_of(world.particles().positions).low.x, 1.1);
}

TEST(Rays, MeetABallOfLiquidWhereGeometrySays) {
  const dvec3 centre(30.3, 0.6, 0.5);
  const Snapshot ball = World(SceneBuilder({40, 1.2, 1.2})
                                  .cell(0.04)
                                  .liquid(Sphere{to_vec3(centre), 0.3})
                                  .liquid(Sphere{{0.2, 0.2, 0.2}, 0.1})
                                  .build(),
                              on_cpu)
                            .snapshot();
  for (const dvec3& way : {dvec3(1, 0, 0), dvec3(0, -1, 0), glm::normalize(dvec3(-1, 2, 3))}) {
    const RayHit hit = ball.cast_ray({to_vec3(centre - 100.0 * way), to_vec3(5.0 * way)}).value_or(RayHit());
    EXPECT_NEAR(hit.distance, 99.7, 0.01);
    EXPECT_LT(glm::distance(to_glm(hit.position), centre - 0.3 * way), 0.01);
    EXPECT_LT(glm::dot(to_glm(hit.normal), way), -0.98);
    EXPECT_FALSE(ball.cast_ray({to_vec3(centre - way), to_vec3(way), 0.65}));
    EXPECT_FALSE(ball.cast_ray({to_vec3(centre - way), to_vec3(-way)}));
  }
  EXPECT_EQ(ball.cast_ray({to_vec3(centre), {1, 0, 0}}).value_or(RayHit{.distance = 1}).distance, 0);
  EXPECT_NEAR(ball.level_at(to_vec3(centre)), 0.9, 0.01);
  EXPECT_NEAR(ball.height_at(to_vec3(centre)), 0.6, 0.01);
  EXPECT_EQ(ball.level_at({20, 0, 0.5}), -infinity);
  EXPECT_THROW(ball.cast_ray({}), InputError);
}

}  // namespace
}  // namespace upwell::test
