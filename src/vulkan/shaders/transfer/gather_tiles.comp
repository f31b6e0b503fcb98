// Each cell sums the tiles that overlap it, in a fixed order.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats tile_sums;
  Vec3s weight;
  Vec3s velocity;
  Floats density;
};
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "transfer/stencil.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const ivec3 cell = own_cell();
  const ivec3 outward = ivec3(equal(cell, ivec3(block_side - 1))) - ivec3(equal(cell, ivec3(0)));
  const int shared_axes = abs(outward.x) | abs(outward.y) << 1 | abs(outward.z) << 2;
  vec4 weights = vec4(0);
  vec3 momenta = vec3(0);
  // Through the subsets of the axes along which the cell lies in a neighbour's tile too.
  for (int axes = shared_axes, more = 1; more != 0; more = axes, axes = (axes - 1) & shared_axes) {
    const ivec3 offset = outward * cube_corner(axes);
    const uint source = neighbour(slot, offset);
    if (blocks.at[source].particles == 0) continue;
    const uint node = tile_index(cell - offset * block_side);
    [[unroll]] for (int lattice = 0; lattice <= centre_lattice; ++lattice)
      weights[lattice] += tile_sums.at[sums_start(source, lattice) + node];
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      momenta[axis] += tile_sums.at[sums_start(source, axis) + tile_cells + node];
  }
  weight.at[own_index(slot)] = weights.xyz;
  velocity.at[own_index(slot)] = momenta / max(weights.xyz, 1e-30);
  density.at[own_index(slot)] = weights.w / particles_per_cell;
}
