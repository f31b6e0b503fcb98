// Finds the bodies of liquid that touch no air. One variant joins coupled cells; the other then labels each cell
// with the first of its region, which is 0 for all that reach air.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec4s matrix;
  Uints labels;
};
#include "grid/disjoint_sets.glsl"
#include "grid/grid.glsl"

void main() {
  const uint slot = variant == join_cells ? group_slot(0) : solved_slot();
  if (slot == 0) return;
  const uint here = own_index(slot);
  if (variant == join_cells) {
    const vec4 row = matrix.at[here];
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
      if (row[axis] > 0) join_sets(here, beside(slot, own_cell(), 2 * axis));
    }
  } else if ((labels.at[here] = root_of(here)) == here) {
    control.counted_sealed = 1;
  }
}
