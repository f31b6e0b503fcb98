/// Moving liquid against theory.
#include <glm/trigonometric.hpp>
#include <numbers>

#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using scenes::gravity;

class Motion : public EveryBackend {};

TEST_P(Motion, ADropFliesOnAParabolaHoweverSmallItIs) {
  for (const double radius : {0.02, 0.05, 0.2}) {
    World world(SceneBuilder({2, 2, 1})
                    .cell(0.05)
                    .time({.step = 0.002})
                    .liquid(Sphere{{0.4125, 1.5125, 0.5125}, radius}, {2, 1, 0})
                    .build(),
                backend());
    const dvec3 start = mean_of(world.particles().positions);
    run_for(world, 0.5);
    EXPECT_LT(glm::distance(mean_of(world.particles().positions) - start, dvec3(1, 0.5 - gravity / 8, 0)), 0.006)
        << radius;
    EXPECT_LT(glm::distance(mean_of(world.particles().velocities), dvec3(2, 1 - gravity / 2, 0)), 1e-3) << radius;
  }
}

TEST_P(Motion, AWeightlessBallKeepsItsMomentumAndItsSpin) {
  World world(
      scenes::weightless()
          .add(Liquid{.shape = Sphere{{0.5, 0.6, 0.6}, 0.35}, .velocity = {0.2, 0, 0}, .angular_velocity = {0, 1, 0}})
          .build(),
      backend());
  const auto spin = [&world] {
    const Particles particles = world.particles();
    const dvec3 centre = mean_of(particles.positions);
    double sum = 0;
    for (std::size_t i = 0; i < particles.ids.size(); ++i)
      sum += glm::cross(to_glm(particles.positions[i]) - centre, to_glm(particles.velocities[i])).y;
    return sum;
  };
  const double before = spin();
  run_for(world, 0.5);
  EXPECT_NEAR(spin() / before, 1, 0.04);
  EXPECT_LT(glm::distance(mean_of(world.particles().velocities), dvec3(0.2, 0, 0)), 2e-3);
}

TEST_P(Motion, SloshingHasThePeriodOfLinearTheory) {
  World world(SceneBuilder({1, 0.75, 0.05})
                  .cell(0.025)
                  .liquid(Plane{{0.5, 0.5, 0}, {0.1, 1, 0}})
                  .probe("left", ProbeKind::height, {0.15, 0, 0.025})
                  .probe("right", ProbeKind::height, {0.85, 0, 0.025})
                  .build(),
              backend());
  std::vector<double> crossings;
  double before = 1;
  for (const FrameStats& frame : run_for(world, 3)) {
    const double tilt = frame.probes.back().values[0] - frame.probes.back().values[1];
    if (tilt * before < 0) crossings.push_back(frame.time - tilt / (tilt - before) / 60);
    before = tilt;
  }
  ASSERT_EQ(crossings.size(), 5);
  const double k = std::numbers::pi;
  const double period = 2 * std::numbers::pi / std::sqrt(gravity * k * std::tanh(k * 0.5));
  EXPECT_NEAR((crossings[4] - crossings[0]) / 2, period, 0.02 * period);
}

/// The mean speed along a 15° slope after 0.4 s, as a share of free sliding.
double share_of_free_sliding(const Scene& scene, const WorldOptions& options, const dvec3& downhill) {
  World world(scene, options);
  run_for(world, 0.4);
  return glm::dot(mean_of(world.particles().velocities), downhill) / (0.4 * gravity * std::sin(glm::radians(15.0)));
}

TEST_P(Motion, LiquidSlidesFreelyDownASolidUnlessSlipIsOff) {
  const Quaternion tilt = Quaternion::from_degrees({0, 0, -15});
  const auto place = [&](const Shape& shape) { return shape.with_rotation(tilt).with_position({1, 0.3, 0}); };
  Scene scene = SceneBuilder({2, 0.8, 0.1})
                    .cell(0.025)
                    .solid(place(scenes::below(0)))
                    .liquid(place(Box{{-0.5, 0, -1}, {0.1, 0.06, 1}}))
                    .build();
  const dvec3 downhill(std::cos(glm::radians(15.0)), -std::sin(glm::radians(15.0)), 0);
  EXPECT_NEAR(share_of_free_sliding(scene, backend(), downhill), 1, 0.05);
  scene.solids[0].slip = false;
  EXPECT_LT(share_of_free_sliding(scene, backend(), downhill), 0.7);
}

TEST_P(Motion, LiquidSlidesFreelyAlongAWallUnlessSlipIsOff) {
  const Vec3 pull{gravity * std::sin(glm::radians(15.0)), -gravity * std::cos(glm::radians(15.0)), 0};
  SceneBuilder scene = SceneBuilder({2, 0.4, 0.1}).cell(0.025).gravity(pull).liquid(Box{{0.5, 0, 0}, {1.1, 0.06, 1}});
  EXPECT_NEAR(share_of_free_sliding(scene.build(), backend(), {1, 0, 0}), 1, 0.02);
  EXPECT_LT(share_of_free_sliding(scene.slip(false).build(), backend(), {1, 0, 0}), 0.7);
}

TEST_P(Motion, SprayFallsFromACeilingAndStaysOnASolidFloor) {
  World world(SceneBuilder({1, 1, 1})
                  .cell(0.05)
                  .solid(scenes::below(0.23))
                  .liquid(Sphere{{0.5125, 0.9125, 0.5125}, 0.01}, {0, 5, 0})
                  .build(),
              backend());
  ASSERT_EQ(world.stats().particles, 1);
  run_for(world, 1);
  EXPECT_NEAR(world.particles().positions[0][1], 0.23, 0.005);
  EXPECT_NEAR(world.particles().velocities[0][1], 0, 1e-3);
}

TEST_P(Motion, ABlockFallingTwoMetresNeedsAtMost17Iterations) {
  World world(scenes::falling_block(0.03).build(), backend());
  const std::vector<FrameStats> frames = run_for(world, 1);
  EXPECT_LE(std::ranges::max(frames, {}, &FrameStats::pressure_iterations).pressure_iterations, 17);
  EXPECT_LE(std::ranges::max(frames, {}, &FrameStats::max_divergence).max_divergence, 1e-4);
  EXPECT_LT(mean_of(world.particles().positions).y, 1.5);
}

UPWELL_ON_EVERY_BACKEND(Motion);

}  // namespace
}  // namespace upwell::test
