// Counts the vertices, quads and bodies that each node owns. A patch belongs to the wet end of its first edge, which,
// unlike its cube, is sure to lie in a block.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  CubeCases cases;
  Floats levels;
  Uints labels;
  MeshNodes nodes;
  Uints starts;
  int side;
  uint node_total;
};
#include "grid/disjoint_sets.glsl"
#include "grid/grid.glsl"
#include "grid/group_prefix.glsl"
#include "surface/nodes.glsl"
#include "surface/cubes.glsl"
#include "surface/numbering.glsl"

void main() {
  const uint index = item_index();
  if (group_index() >= groups_for(node_total)) return;
  const bool wet = index < node_total && levels.at[index] > 0;
  const uint slot = node_slot(index);
  MeshNode node = MeshNode(0, 0, 0, 0);
  [[dont_unroll]] for (int i = 0; i < 6 && wet; ++i)
    node.dry_sides |= is_wet(slot, node_at(index) + step_to(i)) ? 0 : 1U << i;
  [[dont_unroll]] for (int corner = 0; corner < 8 && node.dry_sides != 0; ++corner) {
    const ivec3 lowest = node_at(index) - cube_corner(corner);
    const uint corners = wet_corners(slot, lowest);
    const uint shape = choose_case(slot, lowest, corners);
    [[unroll]] for (int piece = 0; piece < 4; ++piece) {
      const uint edges = cases.at[shape].patch_edges[piece];
      if (edges != 0 && wet_end(findLSB(edges), corners) == corner) node.patches |= 1U << 4 * corner + piece;
    }
  }
  const bool is_root = wet && (labels.at[index] = root_of(index)) == index;

  uint owned;
  uint roots;
  node.firsts = group_prefix(bitCount(node.patches) | bitCount(node.dry_sides) << 16, owned);
  node.body = group_prefix(is_root ? 1 : 0, roots);
  if (index < node_total) nodes.at[index] = node;
  if (thread > 0) return;
  starts.at[list_entry(vertex_list, index)] = owned & 0xFFFF;
  starts.at[list_entry(quad_list, index)] = owned >> 16;
  starts.at[list_entry(body_list, index)] = roots;
}
