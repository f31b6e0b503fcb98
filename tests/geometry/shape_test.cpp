#include <numbers>

#include "geometry/region.hpp"
#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using std::numbers::pi;

/// Of the liquid that a shape seeds in a 2 m cube around the origin.
double seeded_volume(const Shape& shape) {
  const SceneSummary summary = check(SceneBuilder({2, 2, 2}).origin({-1, -1, -1}).resolution(40).liquid(shape).build());
  return static_cast<double>(summary.particles) * std::pow(summary.cell, 3) / 8;
}

TEST(Shapes, EachSeedsItsOwnVolumeHoweverItIsPlaced) {
  const std::vector<std::pair<Shape, double>> shapes{
      {Box{{-0.3, -0.2, -0.4}, {0.4, 0.3, 0.2}}, 0.7 * 0.5 * 0.6},
      {Sphere{{0.1, 0, 0}, 0.4}, 4 * pi / 3 * 0.064},
      {Cylinder{{0, -0.3, 0}, {0, 0.4, 0}, 0.3}, pi * 0.09 * 0.7},
      {Capsule{{-0.2, 0, 0}, {0.2, 0, 0}, 0.3}, pi * 0.09 * (0.4 + 0.4)},
  };
  for (const auto& [shape, volume] : shapes) {
    const Shape placed = shape.with_scale({1.2, -0.8, 1})
                             .with_rotation(Quaternion::from_degrees({20, 35, 50}))
                             .with_position({0.1, 0, -0.1});
    EXPECT_NEAR(seeded_volume(placed), 0.96 * volume, 0.01 * volume) << placed.geometry.index();
    EXPECT_NEAR(seeded_volume(placed) + seeded_volume(placed.with_inverted()), 8, 1e-9);
  }
  EXPECT_NEAR(seeded_volume(Plane{{0, 0, 0}, {1, 2.1, 3.3}}), 4, 0.01);
}

TEST(Shapes, AMeshOfABoxIsThatBox) {
  const auto place = [](const Shape& shape) {
    return Region(
        shape.with_scale({0.5, 2, -1}).with_rotation(Quaternion::from_degrees({10, 20, 30})).with_position({1, 2, 3}));
  };
  const Region box = place(Box{{0, 0, 0}, {1, 1, 1}});
  const Region mesh = place(Mesh(unit_cube()));
  for_each_point(ivec3(-5), ivec3(6), [&](const ivec3& step) {
    const dvec3 point = box.centre() + 0.21 * dvec3(step);
    EXPECT_NEAR(mesh.distance(point), box.distance(point), 1e-9);
    EXPECT_LE(mesh.least_distance(point), mesh.distance(point) + 1e-9);
  });
}

TEST(Shapes, ScaleComesFirstThenRotationThenPosition) {
  const Shape ball = Sphere{{1, 0, 0}, 0.1};
  const Region placed(ball.with_scale(2).with_rotation(Quaternion::from_degrees({0, 0, 90})).with_position({5, 0, 0}));
  EXPECT_NEAR(placed.distance({5, 2, 0}), -0.2, 1e-12);
}

TEST(Shapes, AnglesTurnAboutTheFixedXThenYThenZ) {
  const auto turned = [](const Quaternion& turn) {
    return Region(Shape(Sphere{{1, 2, 3}, 1}).with_rotation(turn)).centre();
  };
  // (1, 2, 3) → (1, −3, 2) → (2, −3, −1) → (3, 2, −1).
  EXPECT_LT(glm::distance(turned(Quaternion::from_degrees({90, 90, 90})), dvec3(3, 2, -1)), 1e-12);
  EXPECT_LT(glm::distance(turned({0, 0, 7, 7}), dvec3(-2, 1, 3)), 1e-12);
}

TEST(Seeding, SolidsAndWallsTakeTheirShareAndALaterLiquidWins) {
  const World world(
      scenes::pool().liquid(Box{{0.5, -1, 0}, {3, 0.5, 1}}, {2, 0, 0}).solid(Box{{0, 0, 0}, {0.25, 1, 1}}).build());
  EXPECT_NEAR(world.stats().volume, 0.375, 1e-12);
  EXPECT_NEAR(mean_of(world.particles().velocities).x, 2 * 0.25 / 0.375, 1e-6);
}

}  // namespace
}  // namespace upwell::test
