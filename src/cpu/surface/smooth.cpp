#include "cpu/surface/smooth.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace upwell::cpu {
namespace {

Ring neighbours_of(const QuadMesh& mesh, int index) {
  const Vertex& vertex = mesh.vertices[index];
  Ring ring;
  if (!vertex.touches_air) return ring;
  for (const int quad : vertex.quads) {
    const std::array<int, 4>& corners = mesh.quads[quad].corners;
    const int next = corners[(std::ranges::find(corners, index) - corners.begin() + 1) % 4];
    const Vertex& other = mesh.vertices[next];
    if (other.touches_air && (other.on_boundary() || !vertex.on_boundary())) ring.push_back(next);
  }
  return ring;
}

struct Mover {
  Ring ring;
  /// The way to the ring's mean, as far as walls and solids allow.
  vec3 pull{0};
  bool confined = false;
};

Mover mover_of(const QuadMesh& mesh, int index) {
  const Vertex& vertex = mesh.vertices[index];
  const Ring ring = neighbours_of(mesh, index);
  dvec3 sum(0);
  for (const int other : ring) sum += mesh.vertices[other].position - vertex.position;
  return {ring, vertex.allowed_part(sum / std::max<double>(ring.size(), 1)), vertex.on_boundary()};
}

}  // namespace

// Clenshaw's recurrence sums the series from its end: bⱼ = cⱼ r + 2 M bⱼ₊₁ − bⱼ₊₂, with M in place of 2 M for the last.
void smooth_surface(std::span<const float> series, QuadMesh& mesh) {
  if (series.empty()) return;
  const std::size_t count = mesh.vertices.size();
  std::vector<Mover> movers(count);
  std::vector<vec3> latest(count);
  std::vector<vec3> earlier(count);
  parallel_for(count, Schedule::even, [&](int i) {
    movers[i] = mover_of(mesh, i);
    latest[i] = series.back() * movers[i].pull;
  });
  for (int term = static_cast<int>(series.size()) - 2; term >= 0; --term) {
    parallel_for(count, Schedule::even, [&, gain = term == 0 ? 1.0F : 2.0F](int i) {
      const auto& [ring, pull, confined] = movers[i];
      if (ring.size() == 0) return;
      vec3 sum(0);
      for (const int other : ring) sum += latest[other];
      if (confined) sum = mesh.vertices[i].allowed_part(sum);
      earlier[i] = series[term] * pull + gain / static_cast<float>(ring.size()) * sum - earlier[i];
    });
    std::swap(latest, earlier);
  }
  parallel_for(count, Schedule::even, [&](int i) { mesh.vertices[i].position += dvec3(latest[i]); });
}

}  // namespace upwell::cpu
