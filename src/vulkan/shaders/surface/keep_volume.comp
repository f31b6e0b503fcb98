// Moves each vertex by the distance that makes its body enclose the volume of its particles.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshBodies bodies;
  Vec3s directions;
  Vec3s positions;
  uint vertex_count;
};
#include "grid/tally.glsl"

void main() {
  const uint vertex = item_index();
  if (vertex >= vertex_count) return;
  const MeshBody body = bodies.at[vertices.at[vertex].body];
  vec4 excess;
  [[unroll]] for (int i = 0; i < 4; ++i)
    excess[i] = tally_value(body.volume[i]) / tallies_per_cell;
  const float wanted = (body.particles + body.parts / parts_per_particle) / particles_per_cell;
  excess[0] -= wanted;
  float low = least_offset;
  float high = most_offset(wanted);
  [[dont_unroll]] for (int i = 0; i < 24; ++i) {
    const float t = (low + high) / 2;
    const bool small = excess[0] + t * (excess[1] + t * (excess[2] + t * excess[3])) < 0;
    low = small ? t : low;
    high = small ? high : t;
  }
  positions.at[vertex] += low * directions.at[vertex];
}
