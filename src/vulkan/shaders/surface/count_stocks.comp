// Gives each owned cell to the body that it is in.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Floats levels;
  Uints labels;
  MeshNodes nodes;
  Uints starts;
  MeshBodies bodies;
  int side;
  uint node_total;
};
#include "inventory/coarse.glsl"
#include "surface/deep_slots.glsl"
#include "surface/nodes.glsl"
#include "surface/numbering.glsl"

void main() {
  look_at(group_slot(1));
  const Stock stock = stocks.at[own_place()];
  const ivec3 node = (4 * (own_cell() & 3) + 1) * side >> 4;
  const uint body =
      is_owned(stock.role) ? body_of(mesh_slot(own_cell() >> 2) * block_nodes() + point_index(node, side)) : nowhere;
  // Most cells share the first body, and their volumes are added together.
  const bool follows = body == subgroupMin(body);
  const float together = subgroupAdd(follows ? stock.content.w : 0);
  const bool leads = gl_SubgroupInvocationID == subgroupMin(follows ? gl_SubgroupInvocationID : nowhere);
  if (body == nowhere || (follows && !leads)) return;
  const float volume = leads ? together : stock.content.w;
  atomicAdd(bodies.at[body].particles, uint(int(round(volume))));
  atomicAdd(bodies.at[body].parts, int(round((volume - round(volume)) * parts_per_particle)));
}
