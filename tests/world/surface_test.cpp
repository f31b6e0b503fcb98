#include <numbers>

#include "geometry/region.hpp"
#include "solver/meshing.hpp"
#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

class Surface : public EveryBackend {};

TEST_P(Surface, StillWaterIsFlatAndMeetsTheWalls) {
  const World world(SceneBuilder({1.03, 1, 0.72}).origin({5, -2, 1}).cell(0.05).liquid(scenes::below(-1.575)).build(),
                    backend());
  for (const double detail : {0.5, 1.0, 1.5, 2.0}) {
    const SurfaceMesh mesh = world.surface({.detail = detail});
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_EQ(count_parts(mesh), 1);
    const Bounds bounds = bounds_of(mesh.positions);
    EXPECT_LT(glm::distance(bounds.low, dvec3(5, -2, 1)), 1e-6);
    EXPECT_LT(glm::distance(bounds.high, dvec3(6.03, -1.575, 1.72)), 0.005);
    EXPECT_NEAR(enclosed_volume(mesh), bounds.size().x * bounds.size().y * bounds.size().z, 1e-5) << detail;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      if (mesh.positions[i][1] > bounds.high.y - 1e-3) {
        ASSERT_GT(mesh.normals[i][1], 0.9999);
      }
    }
  }
}

TEST_P(Surface, ABallIsRoundAndCarriesItsVelocity) {
  const World world(scenes::weightless().liquid(Sphere{{0.6, 0.6, 0.6}, 0.4}, {1, 2, 3}).build(), backend());
  const SurfaceMesh mesh = world.surface();
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_NEAR(enclosed_volume(mesh), world.stats().volume, 1e-3 * world.stats().volume);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const dvec3 arm = to_glm(mesh.positions[i]) - 0.6;
    ASSERT_NEAR(glm::length(arm), 0.4, 0.006);
    ASSERT_GT(glm::dot(to_glm(mesh.normals[i]), glm::normalize(arm)), 0.98);
    ASSERT_LT(glm::distance(to_glm(mesh.velocities[i]), dvec3(1, 2, 3)), 1e-4);
  }
}

TEST_P(Surface, EveryFrameOfASplashIsClosedAndKeepsTheVolume) {
  World world(scenes::splash().solver({.method = Method::flip}).time({.fps = 12}).build(), backend());
  while (world.time() < 1.5) {
    const double volume = world.advance().volume;
    for (const SurfaceOptions& options : {SurfaceOptions{}, {.detail = 2}, {.detail = 0.75, .smoothing = 0}}) {
      const SurfaceMesh mesh = world.surface(options);
      ASSERT_TRUE(is_closed(mesh)) << "at " << world.time() << " s, detail " << options.detail;
      EXPECT_NEAR(enclosed_volume(mesh), volume, 0.02 * volume)
          << "at " << world.time() << " s, detail " << options.detail;
    }
  }
}

TEST_P(Surface, LoneDropsKeepTheirPlaceAndVolume) {
  SceneBuilder scene = scenes::weightless();
  for (const double x : {0.0125, 0.3125, 0.6375, 1.1875}) scene.liquid(Sphere{{x, 0.3875, 0.4125}, 0.01});
  const World world(scene.build(), backend());
  ASSERT_EQ(world.stats().particles, 4);
  for (const double detail : {1, 2}) {
    const SurfaceMesh mesh = world.surface({.detail = detail});
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_EQ(count_parts(mesh), 4);
    EXPECT_NEAR(enclosed_volume(mesh), world.stats().volume, 1e-3 * world.stats().volume);
    EXPECT_LT(glm::distance(mean_of(mesh.positions), mean_of(world.particles().positions)), 1e-3);
  }
}

TEST_P(Surface, ASheetHalfACellThickIsOnePiece) {
  for (const double bottom : {0.5, 0.525}) {
    const World world(scenes::weightless().liquid(Box{{0.2, bottom, 0.2}, {1, bottom + 0.025, 1}}).build(), backend());
    const SurfaceMesh mesh = world.surface();
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_EQ(count_parts(mesh), 1);
    EXPECT_NEAR(enclosed_volume(mesh), world.stats().volume, 0.02 * world.stats().volume);
  }
}

TEST_P(Surface, MeetsASolidWithoutAGapAndOverlapsItIfAsked) {
  const Shape bowl = Shape(Sphere{{0.5, 0.5, 0.5}, 0.43}).with_inverted();
  const Region solid(bowl);
  const World world(scenes::pool().solid(bowl).build(), backend());
  for (const double overlap : {0.0, 0.01}) {
    const SurfaceMesh mesh = world.surface({.overlap = overlap});
    EXPECT_TRUE(is_closed(mesh));
    for (const Float3& position : mesh.positions) {
      if (position[1] < 0.49) {
        ASSERT_NEAR(solid.distance(to_glm(position)), -overlap, 1e-3);
      }
    }
    EXPECT_NEAR(bounds_of(mesh.positions).size().x, 2 * (0.43 + overlap), 0.005);
    EXPECT_NEAR(bounds_of(mesh.positions).high.y, 0.5, 0.005);
  }
}

TEST_P(Surface, SmoothingCalmsIt) {
  const World world(scenes::weightless().liquid(Sphere{{0.61, 0.6, 0.58}, 0.4}).build(), backend());
  const auto roughness = [&world](double smoothing) {
    const SurfaceMesh mesh = world.surface({.smoothing = smoothing});
    double sum = 0;
    for (const auto& [a, b, c] : mesh.triangles) sum += 1 - glm::dot(to_glm(mesh.normals[a]), to_glm(mesh.normals[b]));
    return sum;
  };
  EXPECT_LT(roughness(1), roughness(0));
  EXPECT_LT(roughness(5), roughness(1));
}

TEST_P(Surface, TheMostSmoothingLeavesSmallDropsTheirVolumeAndRightSideOut) {
  for (const double radius : {0.03, 0.045, 0.07}) {
    const World world(scenes::weightless().liquid(Sphere{{0.625, 0.625, 0.625}, radius}).build(), backend());
    const SurfaceMesh mesh = world.surface({.smoothing = 20});
    ASSERT_FALSE(mesh.positions.empty());
    for (const SurfaceMesh& any : {mesh, world.surface()})
      EXPECT_NEAR(enclosed_volume(any), world.stats().volume, 0.1 * world.stats().volume) << radius;
    const dvec3 middle = mean_of(mesh.positions);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
      ASSERT_GT(glm::dot(to_glm(mesh.normals[i]), glm::normalize(to_glm(mesh.positions[i]) - middle)), 0.5) << radius;
  }
}

TEST(SmoothingSeries, LeavesOfEachRippleWhatTaubinsRoundsWould) {
  for (const auto& [detail, smoothing, rounds] : {std::tuple(0.5, 0.1, 1), {1, 1, 6}, {4, 1, 96}, {4, 20, 1920}}) {
    const std::vector<float> series = smoothing_series({.detail = detail, .smoothing = smoothing});
    EXPECT_LE(series.size(), std::min(2 * rounds, 64));
    for (int step = 0; step <= 300; ++step) {
      const double angle = step * std::numbers::pi / 300;
      const double pull = 1 - std::cos(angle);
      double left = 1;
      for (int j = 0; j < std::ssize(series); ++j) left -= series[j] * std::cos(j * angle) * pull;
      const double exact = std::pow((1 - 0.65 * pull) * (1 + 0.66 * pull), rounds);
      ASSERT_NEAR(left, 0.005 + 0.995 * exact, 0.001) << rounds << " rounds, at " << angle;
    }
  }
  EXPECT_TRUE(smoothing_series({.smoothing = 0}).empty());
}

TEST_P(Surface, AFullTankIsItsBoxAndAnEmptyOneHasNone) {
  const SurfaceMesh full = World(scenes::pool(2).build(), backend()).surface();
  EXPECT_TRUE(is_closed(full));
  EXPECT_NEAR(enclosed_volume(full), 1, 1e-6);
  EXPECT_TRUE(World(scenes::weightless().build(), backend()).surface().positions.empty());
}

UPWELL_ON_EVERY_BACKEND(Surface);

}  // namespace
}  // namespace upwell::test
