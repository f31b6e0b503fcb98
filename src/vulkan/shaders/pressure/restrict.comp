// Sums a level's residual over its aggregates, as the next level's right-hand side.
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
  int level;
};
#include "inventory/coarse.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"

shared float residuals[group_size];

void main() {
  const uint slot = active_slot(active_slots, level);
  if (slot == 0) return;
  precise float left = 0;
  if (inverse.at[own_index(slot)] > 0) {
    const Stencil row = stencil_at(slot, own_cell());
    float others[6];
    [[unroll]] for (int side = 0; side < 6; ++side)
      others[side] = estimate.at[row.others[side]];
    left = rhs.at[row.centre] - apply_operator(estimate.at[row.centre], others, row.faces, row.air);
  }
  residuals[thread] = left;
  barrier();
  if (thread >= group_size / 8) return;
  const ivec3 first = 2 * point_at(thread, block_side / 2);
  precise float sum = 0;
  [[unroll]] for (int i = 0; i < 8; ++i)
    sum += residuals[point_index(first + cube_corner(i), block_side)];
  // A merged cell holds its own residual there.
  const uint aggregate = aggregate_of(slot, first);
  if (!has_merged || merged_rows.at[in_inventory(aggregate)].kinds == 0) rhs.at[aggregate] = sum;
}
