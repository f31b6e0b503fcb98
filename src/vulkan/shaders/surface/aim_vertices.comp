// The direction in which a vertex moves to keep its body's volume.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Vec3s directions;
  uint vertex_count;
};
#include "surface/vertices.glsl"

void main() {
  const uint vertex = item_index();
  if (vertex < vertex_count)
    directions.at[vertex] = vertices.at[vertex].touches_air * allowed_part(vertex, normal_of(vertex));
}
