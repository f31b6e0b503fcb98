// Joins wet nodes into bodies.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats levels;
  Uints labels;
  int side;
  uint node_total;
};
#include "grid/disjoint_sets.glsl"
#include "grid/grid.glsl"
#include "surface/nodes.glsl"

void main() {
  const uint index = item_index();
  if (index >= node_total || levels.at[index] <= 0) return;
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
    const uint below = near_node(node_slot(index), node_at(index) - unit(axis));
    if (levels.at[below] > 0) join_sets(index, below);
  }
}
