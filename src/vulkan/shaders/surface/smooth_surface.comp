// One term of `cpu::smooth_surface`.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Vec3s pulls;
  Vec3s latest;
  Vec3s earlier;
  uint vertex_count;
  float term;
};
#include "surface/vertices.glsl"

void main() {
  const uint vertex = item_index();
  if (vertex >= vertex_count) return;
  const uint count = vertices.at[vertex].ring_count;
  vec3 sum = vec3(0);
  for (uint i = 0; i < count; ++i) {
    const uint other = vertices.at[vertex].ring[i];
    sum += form == start_series ? position_from(vertices.at[vertex].corner, other) - positions.at[vertex]
                                : latest.at[other];
  }
  const vec3 mean = allowed_part(vertex, sum / max(count, 1));
  if (form == start_series) {
    pulls.at[vertex] = mean;
    latest.at[vertex] = term * mean;
    earlier.at[vertex] = vec3(0);
  } else if (form == add_term) {
    earlier.at[vertex] = term * pulls.at[vertex] + 2 * mean - earlier.at[vertex];
  } else {
    positions.at[vertex] += term * pulls.at[vertex] + mean - earlier.at[vertex];
  }
}
