#include "cpu/surface/drops.hpp"

#include <numbers>

#include "base/parallel.hpp"

namespace upwell::cpu {
namespace {

struct Ball {
  /// Of unit length.
  std::vector<dvec3> corners;
  std::vector<Triangle> triangles;
  /// In cells.
  double radius = 0;
};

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

/// A particle may lie on a wall or a solid; its ball rests on it.
dvec3 resting_centre(const SolidField& solids, dvec3 position, double radius) {
  const ivec3 home = block_of(glm::min(ivec3(position), solids.tank().cells - 1));
  const SolidPoint solid = SolidCursor(solids, home).at(position - dvec3(home * block_side));
  if (solid.distance < radius) position += (radius - solid.distance) * dvec3(direction_of(solid.gradient));
  return glm::clamp(position, dvec3(radius), solids.tank().extent - radius);
}

}  // namespace

void add_drops(std::span<const Drop> drops, const SolidField& solids, bool fine, SurfaceMesh& mesh) {
  const Ball ball = make_ball(fine ? std::numbers::phi : 0);
  const std::size_t first_vertex = mesh.positions.size();
  const std::size_t first_triangle = mesh.triangles.size();
  for (auto* values : {&mesh.positions, &mesh.normals, &mesh.velocities}) {
    values->resize(first_vertex + drops.size() * ball.corners.size());
  }
  mesh.triangles.resize(first_triangle + drops.size() * ball.triangles.size());
  parallel_for(drops.size(), Schedule::even, [&](int i) {
    const dvec3 centre = resting_centre(solids, drops[i].position, ball.radius);
    const auto base = static_cast<std::uint32_t>(first_vertex + i * ball.corners.size());
    for (std::size_t k = 0; k < ball.corners.size(); ++k) {
      mesh.positions[base + k] = to_float3(solids.tank().to_world(centre + ball.radius * ball.corners[k]));
      mesh.normals[base + k] = to_float3(ball.corners[k]);
      mesh.velocities[base + k] = to_float3(drops[i].velocity);
    }
    Triangle* out = &mesh.triangles[first_triangle + i * ball.triangles.size()];
    for (const auto& [a, b, c] : ball.triangles) *out++ = {base + a, base + b, base + c};
  });
}

}  // namespace upwell::cpu
