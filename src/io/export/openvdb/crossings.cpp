#include "io/export/openvdb/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace upwell::io {
namespace {

/// A mesh made on a lattice has vertices and edges right on the lines, so these run a little beside their points.
constexpr double aside_y = 1e-5 * std::numbers::sqrt2;
constexpr double aside_z = 1e-5 * std::numbers::pi;

/// Twice the area between an edge and a line, seen along x. The two triangles of an edge get exactly opposite numbers.
double side_of(const Float3& from, const Float3& to, double y, double z) {
  const auto& [a, b] = std::minmax(from, to);
  const double area = (a[1] - y) * (b[2] - z) - (a[2] - z) * (b[1] - y);
  return from < to ? area : -area;
}

}  // namespace

Crossings::Crossings(std::span<const Float3> vertices, std::span<const Triangle> triangles) {
  for (const auto& [a, b, c] : triangles) add({vertices[a], vertices[b], vertices[c]});
  std::sort(crossings_.begin(), crossings_.end());
  for (std::size_t i = 1; i < crossings_.size(); ++i) {
    const Crossing& before = crossings_[i - 1];
    if (before.y == crossings_[i].y && before.z == crossings_[i].z) crossings_[i].depth += before.depth;
  }
}

void Crossings::add(const std::array<Float3, 3>& corners) {
  const auto lines = [&corners](int axis, double aside) {
    const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
    return std::pair(static_cast<int>(std::ceil(low - aside)), static_cast<int>(std::floor(high - aside)));
  };
  const auto [first_y, last_y] = lines(1, aside_y);
  const auto [first_z, last_z] = lines(2, aside_z);
  for (int y = first_y; y <= last_y; ++y) {
    for (int z = first_z; z <= last_z; ++z) {
      std::array<double, 3> sides{};
      for (int i = 0; i < 3; ++i)
        sides[i] = side_of(corners[(i + 1) % 3], corners[(i + 2) % 3], y + aside_y, z + aside_z);
      const double sum = sides[0] + sides[1] + sides[2];
      if (sum == 0 || (std::ranges::min(sides) < 0 && std::ranges::max(sides) > 0)) continue;
      const double x = (sides[0] * corners[0][0] + sides[1] * corners[1][0] + sides[2] * corners[2][0]) / sum;
      crossings_.push_back({y, z, x, sum < 0 ? 1 : -1});
    }
  }
}

bool Crossings::encloses(int x, int y, int z) const {
  const auto before = [](const Crossing& a, const Crossing& b) {
    return std::tie(a.y, a.z, a.x) < std::tie(b.y, b.z, b.x);
  };
  auto last = std::lower_bound(crossings_.begin(), crossings_.end(), Crossing{y, z, 1.0 * x, 0}, before);
  if (last == crossings_.begin()) return false;
  --last;
  return last->y == y && last->z == z && last->depth > 0;
}

}  // namespace upwell::io
