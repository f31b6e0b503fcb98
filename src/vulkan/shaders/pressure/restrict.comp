// Sums the fine level's residual over its aggregates, as the next level's right-hand side.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints active_slots;
  Vec4s matrix;
  Floats inverse;
  Floats estimate;
  Floats rhs;
  MergedRows merged_rows;
};
#include "inventory/coarse.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"
#include "pressure/aggregates.glsl"

void main() {
  const uint slot = active_slot(active_slots, 0);
  if (slot == 0) return;
  precise float left = 0;
  if (inverse.at[own_index(slot)] > 0) {
    const Stencil row = stencil_at(slot, own_cell());
    float others[6];
    [[unroll]] for (int side = 0; side < 6; ++side)
      others[side] = estimate.at[row.others[side]];
    left = rhs.at[row.centre] - apply_operator(estimate.at[row.centre], others, row.faces, row.air);
  }
  restrict_block(slot, left);
}
