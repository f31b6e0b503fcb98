// One pass of `cpu::smooth_surface`.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Vec3s moved;
  uint vertex_count;
  float weight;
};
#include "surface/vertices.glsl"

void main() {
  const uint vertex = item_index();
  if (vertex >= vertex_count) return;
  const uint count = vertices.at[vertex].ring_count;
  vec3 pull = vec3(0);
  for (uint i = 0; i < count; ++i)
    pull += position_from(vertices.at[vertex].corner, vertices.at[vertex].ring[i]) - positions.at[vertex];
  moved.at[vertex] = positions.at[vertex] + allowed_part(vertex, pull * (weight / max(count, 1)));
}
