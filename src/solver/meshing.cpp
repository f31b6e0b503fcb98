#include "solver/meshing.hpp"

#include <numbers>

#include "solver/block.hpp"
#include "solver/formulas.hpp"

namespace upwell {
namespace {

/// At a `smoothing` and a `detail` of 1.
constexpr double smoothing_rounds = 6;

/// The regular solid whose corners are the turns and mirror images of (0, 1, `height`).
Ball make_ball(double height) {
  Ball ball;
  for (int i = 0; i < (height == 0 ? 6 : 12); ++i) {
    dvec3& corner = ball.corners.emplace_back(0);
    corner[i % 3] = i / 3 % 2 == 0 ? 1 : -1;
    corner[(i + 1) % 3] = i < 6 ? height : -height;
    corner = glm::normalize(corner);
  }
  double volume = 0;
  // In both solids, two corners share an edge unless they are more than a right angle apart.
  const auto adjacent = [](const dvec3& a, const dvec3& b) { return glm::dot(a, b) > -0.1; };
  for_each_point(static_cast<int>(ball.corners.size()), [&](const glm::uvec3& at) {
    const dvec3& a = ball.corners[at.x];
    const dvec3& b = ball.corners[at.y];
    const dvec3& c = ball.corners[at.z];
    const double cone = glm::dot(a, glm::cross(b, c)) / 6;
    if (at.x != smallest(at) || cone < 1e-6 || !adjacent(a, b) || !adjacent(b, c) || !adjacent(c, a)) return;
    ball.triangles.push_back({at.x, at.y, at.z});
    volume += cone;
  });
  ball.radius = std::cbrt(1 / (particles_per_cell * volume));
  return ball;
}

}  // namespace

int nodes_per_block(double detail) { return static_cast<int>(std::lround(block_side * detail)); }

ivec3 nodes_in_tank(const Tank& tank, int side) {
  return glm::max(glm::ceil(tank.extent / (static_cast<double>(block_side) / side) - 0.5), 1.0);
}

int smoothing_passes(const SurfaceOptions& options) {
  return 2 * static_cast<int>(std::ceil(smoothing_rounds * options.smoothing * options.detail * options.detail));
}

Ball drop_ball(double detail) { return make_ball(detail > 1 ? std::numbers::phi : 0); }

}  // namespace upwell
