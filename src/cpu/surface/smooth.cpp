#include "cpu/surface/smooth.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "solver/formulas.hpp"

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

}  // namespace

void smooth_surface(int passes, QuadMesh& mesh) {
  const std::size_t count = mesh.vertices.size();
  std::vector<Ring> rings(count);
  std::vector<dvec3> positions(count);
  parallel_for(count, Schedule::even, [&](int i) {
    rings[i] = neighbours_of(mesh, i);
    positions[i] = mesh.vertices[i].position;
  });
  std::vector<dvec3> moved = positions;
  for (int pass = 0; pass < passes; ++pass) {
    parallel_for(count, Schedule::even, [&](int i) {
      if (rings[i].size() == 0) return;
      dvec3 pull(0);
      for (const int other : rings[i]) pull += positions[other] - positions[i];
      moved[i] =
          positions[i] + mesh.vertices[i].allowed_part(pull * (double{smoothing_weight(pass)} / rings[i].size()));
    });
    std::swap(positions, moved);
  }
  parallel_for(count, Schedule::even, [&](int i) { mesh.vertices[i].position = positions[i]; });
}

}  // namespace upwell::cpu
