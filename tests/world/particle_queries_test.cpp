#include <gmock/gmock.h>

#include "support/backends.hpp"
#include "support/c_world.hpp"
#include "support/scene_text.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using ParticleQueries = EveryBackend;
UPWELL_ON_EVERY_BACKEND(ParticleQueries);

/// Every particle, the nearest to a point first.
std::vector<std::pair<double, std::uint32_t>> by_distance(const Particles& particles, const Vec3& point) {
  std::vector<std::pair<double, std::uint32_t>> all;
  for (std::size_t i = 0; i < particles.ids.size(); ++i)
    all.emplace_back(glm::distance(to_glm(particles.positions[i]), to_glm(point)), particles.ids[i]);
  std::ranges::sort(all);
  return all;
}

TEST_P(ParticleQueries, FollowTheLiquidAsItMovesComesAndGoes) {
  World world(SceneBuilder({0.6, 0.5, 0.3})
                  .cell(0.05)
                  .liquid(Box{{0, 0, 0}, {0.3, 0.3, 1}})
                  .add(Inlet{.position = {0.45, 0.4, 0.15}, .radius = 0.05, .velocity = {0, -2, 0}})
                  .drain(Box{{0, 0, 0}, {0.1, 0.1, 0.1}})
                  .build(),
              backend());
  for (int frame = 0; frame < 4; ++frame) {
    const Particles particles = world.particles();
    for (const Vec3& point : {Vec3{0.213, 0.122, 0.171}, Vec3{0.441, 0.31, 0.147}, Vec3{-3.1, 2.3, 1.7}}) {
      const auto expected = by_distance(particles, point);
      const ParticleHit nearest = world.nearest_particle(point).value_or(ParticleHit{.distance = -1});
      EXPECT_EQ(nearest.id, expected.front().second);
      EXPECT_NEAR(nearest.distance, expected.front().first, 1e-6);
      const auto place = std::ranges::find(particles.ids, nearest.id) - particles.ids.begin();
      EXPECT_EQ(to_glm(nearest.position), to_glm(particles.positions[place]));
      EXPECT_EQ(to_glm(nearest.velocity), to_glm(particles.velocities[place]));
      const std::vector<ParticleHit> near = world.particles_within(point, 0.07);
      EXPECT_EQ(std::ssize(near), std::ranges::count_if(expected, [](const auto& each) { return each.first <= 0.07; }));
      EXPECT_TRUE(std::ranges::is_sorted(near, {}, &ParticleHit::distance));
    }
    world.advance(0.04);
  }
  EXPECT_EQ(world.particles_within({}, 10).size(), world.particle_count());
}

TEST(ParticleRays, NeverSlipThroughLiquidAtRest) {
  const World world(scenes::pool().build(), on_cpu);
  // Straight down between four columns of particles.
  Ray ray{{0.5, 0.9, 0.5}, {0, -3, 0}};
  const ParticleHit hit = world.first_particle_along(ray).value_or(ParticleHit{.distance = -1});
  EXPECT_NEAR(hit.position.y, 0.4875, 1e-6);
  EXPECT_NEAR(hit.distance, 0.9 - 0.4875 - 0.05 * std::sqrt(0.16 - 0.125), 1e-5);
  EXPECT_FALSE(world.first_particle_along(ray, 0.01));
  ray.max_distance = 0.3;
  EXPECT_FALSE(world.first_particle_along(ray));
  EXPECT_EQ(
      world.first_particle_along({{0.5125, 0.2125, 0.5125}, {1, 0, 0}}).value_or(ParticleHit{.distance = -1}).distance,
      0);
}

TEST(ParticleRays, BadArgumentsAreNamedAndAnEmptyWorldHasNoAnswers) {
  const World world(scenes::weightless().build(), on_cpu);
  EXPECT_FALSE(world.nearest_particle({}));
  EXPECT_FALSE(world.first_particle_along({{}, {1, 1, 1}}));
  EXPECT_TRUE(world.particles_within({}, 5).empty());
  EXPECT_THAT(refusal_of([&] { world.particles_within({}, -1); }), testing::StartsWith("radius"));
  EXPECT_THAT(refusal_of([&] { world.nearest_particle({infinity, 0, 0}); }), testing::StartsWith("position"));
  EXPECT_THAT(refusal_of([&] { world.first_particle_along({}); }), testing::StartsWith("direction"));
}

TEST(CParticles, AreFoundInAWorldOfSph) {
  upw_scene_def scene = upw_default_scene_def();
  scene.size = {0.4F, 0.4F, 0.4F};
  scene.cell = 0.05F;
  scene.method = UPW_METHOD_SPH;
  const CWorld world(scene, c_on_cpu());
  upw_liquid_def water = upw_default_liquid_def();
  water.shape = upw_box({0, 0, 0}, {0.4F, 0.2F, 0.4F});
  EXPECT_OK(upw_add_liquid(world.handle, &water));
  EXPECT_THAT(world.step(0.05).density_error, testing::AllOf(testing::Gt(0), testing::Lt(1e-3)));

  const upw_vec3 point{0.11F, 0.11F, 0.11F};
  std::array<upw_particle_hit, 3> hits{};
  std::size_t count = 0;
  EXPECT_EQ(upw_find_particles_within(world.handle, point, 0.05F, hits.data(), hits.size(), &count), UPW_TOO_SMALL);
  EXPECT_GT(count, 20);
  upw_particle_hit hit{};
  EXPECT_OK(upw_find_nearest_particles(world.handle, &point, 1, &hit));
  EXPECT_TRUE(hit.hit);
  EXPECT_EQ(hit.id, hits[0].id);
  const std::array<upw_ray, 2> rays{{{{0.2F, 0.4F, 0.2F}, {0, -1, 0}, 1}, {{0.2F, 0.4F, 0.2F}, {0, 1, 0}, 1}}};
  EXPECT_OK(upw_find_first_particles_along(world.handle, rays.data(), rays.size(), 0, hits.data()));
  EXPECT_NEAR(hits[0].distance, 0.2, 0.02);
  EXPECT_FALSE(hits[1].hit);
}

}  // namespace
}  // namespace upwell::test
