// Two triangles for each quad, along its shorter diagonal.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Uvec3s triangles;
  uint quad_count;
};
#include "surface/vertices.glsl"

void main() {
  const uint quad = item_index();
  if (quad >= quad_count) return;
  const uint found[4] = quads.at[quad].corners;
  uvec4 corners = uvec4(found[0], found[1], found[2], found[3]);
  if (length(diagonal_of(quad, 0)) > length(diagonal_of(quad, 1))) corners = corners.yzwx;
  triangles.at[2 * quad] = corners.xyz;
  triangles.at[2 * quad + 1] = corners.xzw;
}
