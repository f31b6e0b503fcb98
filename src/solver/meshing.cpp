#include "solver/meshing.hpp"

#include <numbers>

#include "solver/block.hpp"
#include "solver/formulas.hpp"

namespace upwell {
namespace {

/// At a `smoothing` and a `detail` of 1.
constexpr double smoothing_rounds = 6;

/// What a round of Taubin's smoothing leaves of a ripple whose neighbours' mean is `mean` times itself. It takes a step
/// toward that mean, then a slightly larger one away. With steps beyond 0.7 the finest ripple would grow.
double left_by_a_round(double mean) { return (1 - 0.65 * (1 - mean)) * (1 + 0.66 * (1 - mean)); }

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

// The rounds together are a polynomial in M. Its series falls off so fast that 96 rounds take 23 terms, and not 192.
std::vector<float> smoothing_series(const SurfaceOptions& options) {
  // A small drop shrinks almost to a point. What is left of it must outweigh all errors, or it would grow back to its
  // volume along false normals.
  constexpr double most_taken = 0.995;
  constexpr float least_term = 3e-4F;
  // The most smoothing at the most detail needs 60.
  constexpr int most_terms = 100;
  const double rounds = std::ceil(smoothing_rounds * options.smoothing * options.detail * options.detail);
  const int samples = static_cast<int>(2 * rounds);
  std::vector<float> series(std::min(samples, most_terms));
  for (int sample = 0; sample < samples; ++sample) {
    const double angle = std::numbers::pi * (sample + 0.5) / samples;
    const double taken = most_taken * (1 - std::pow(left_by_a_round(std::cos(angle)), rounds));
    const double move = taken / (1 - std::cos(angle));
    for (int j = 0; j < std::ssize(series); ++j)
      series[j] += static_cast<float>((j == 0 ? 1 : 2) * move * std::cos(j * angle) / samples);
  }
  while (series.size() > 2 && std::abs(series.back()) + std::abs(series[series.size() - 2]) < least_term)
    series.pop_back();
  return series;
}

Ball drop_ball(double detail) { return make_ball(detail > 1 ? std::numbers::phi : 0); }

}  // namespace upwell
