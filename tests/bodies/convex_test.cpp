#include <gtest/gtest.h>

#include <random>

#include "bodies/bullet.hpp"

namespace upwell::test {
namespace {

TEST(ConvexHull, ClimbingFindsTheFurthestCornerOfRoundAndOfFlatShapes) {
  std::mt19937 generator(1);
  std::normal_distribution<double> normal;
  const auto any_direction = [&] {
    return glm::normalize(dvec3{normal(generator), normal(generator), normal(generator)});
  };
  // A ball, a dome with a flat base full of points, and a slanting needle.
  for (const auto& [stretch, floor] : {std::pair(dvec3(1), -1.0), {dvec3(1), 0.0}, {dvec3(1, 0.02, 0.02), -1.0}}) {
    const glm::dquat turn = rotation_by({0.3, 0.5, 0.7});
    std::vector<dvec3> points(1000);
    for (dvec3& point : points) point = turn * (stretch * glm::max(any_direction(), dvec3(-1, floor, -1)));
    const bodies::Convex hull = bodies::hull_of(points);
    ASSERT_FALSE(hull.links.empty());
    for (int i = 0; i < 2000; ++i) {
      const dvec3 direction = i < 6 ? turn * dvec3(step_to(i)) : any_direction();
      const auto height = [&](const dvec3& point) { return glm::dot(point, direction); };
      ASSERT_NEAR(height(hull.support(direction)), height(std::ranges::max(points, {}, height)), 1e-3) << i;
    }
  }
}

}  // namespace
}  // namespace upwell::test
