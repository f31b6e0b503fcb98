// Gives each particle to a body within a cell of it, or marks it as a drop.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints order;
  Particles particles;
  Floats levels;
  Uints labels;
  MeshNodes nodes;
  Uints starts;
  MeshBodies bodies;
  Uints drop_bits;
  int side;
  uint node_total;
};
#include "grid/grid.glsl"
#include "surface/nodes.glsl"
#include "surface/numbering.glsl"

shared uint cell_bodies[tile_cells];

void main() {
  const uint slot = group_slot(0);
  const uint count = blocks.at[slot].particles;
  if (count == 0) return;
  for (uint i = thread; i < tile_cells; i += group_size) {
    cell_bodies[i] = body_of(near_node(slot, (2 * tile_cell(i) + 1) * side >> 4));
  }
  barrier();
  for (uint i = thread; i < count; i += group_size) {
    const uint index = order.at[blocks.at[slot].first_particle + i];
    const vec3 position = particles.at[index].position;
    uint body = cell_bodies[tile_index(ivec3(position))];
    for (int k = 0; k < 8 && body == nowhere; ++k)
      body = cell_bodies[tile_index(ivec3(position + 0.5) - cube_corner(k))];
    // Most particles share the first body, and one speaks for them.
    const bool follows = body == subgroupMin(body);
    const uint followers = subgroupAdd(follows ? 1 : 0);
    const bool leads = gl_SubgroupInvocationID == subgroupMin(follows ? gl_SubgroupInvocationID : nowhere);
    if (body == nowhere) {
      atomicOr(drop_bits.at[index / 32], 1U << index % 32);
    } else if (leads || !follows) {
      atomicAdd(bodies.at[body].particles, leads ? followers : 1);
    }
  }
}
