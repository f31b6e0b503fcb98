// Lists the neighbours that smooth a vertex, and reads its velocity while it is still within the particles' reach.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats weight;
  Floats velocity;
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Vec3s velocities;
  Stocks stocks;
  uint vertex_count;
};
#include "inventory/coarse.glsl"
#include "inventory/stocks.glsl"
#include "probes/read_velocity.glsl"
#include "surface/deep_slots.glsl"

vec3 velocity_of(uint slot, vec3 position) {
  if (has_merged) {
    const vec3 point = look_over_slot(slot) * block_side + position;
    const ivec3 cell = clamp(ivec3(floor(point)), coarse_walls.first_cell, coarse_walls.end_cell - 1) >> 1;
    if (slot >= stored_slots() || is_merged(stock_at(cell).role)) return state_near(cell, point).xyz;
  }
  return read_velocity(slot, position);
}

bool on_boundary(uint vertex) {
  return vertices.at[vertex].touches_solid != 0 || vertices.at[vertex].wall != ivec3(0) ||
         vertices.at[vertex].solid_normal != vec3(0);
}

void main() {
  const uint vertex = item_index();
  if (vertex >= vertex_count) return;
  velocities.at[vertex] = velocity_of(vertices.at[vertex].slot, positions.at[vertex]);
  uint count = 0;
  for (uint i = 0; i < vertices.at[vertex].quad_count && vertices.at[vertex].touches_air != 0; ++i) {
    const MeshQuad quad = quads.at[vertices.at[vertex].quads[i]];
    uint next = quad.corners[0];
    [[unroll]] for (int k = 0; k < 3; ++k)
      next = quad.corners[k] == vertex ? quad.corners[k + 1] : next;
    if (vertices.at[next].touches_air != 0 && (on_boundary(next) || !on_boundary(vertex)))
      vertices.at[vertex].ring[count++] = next;
  }
  vertices.at[vertex].ring_count = count;
}
