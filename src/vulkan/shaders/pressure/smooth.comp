// Jacobi sweeps on one level, from `before` to `after`. The coarser level's correction is in `before` too.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints active_slots;
  Vec4s matrix;
  Floats inverse;
  Floats rhs;
  Floats before;
  Floats after;
  int level;
  float first_weight;
  float weight;
};
#include "grid/grid.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"

float value_at(uint slot, ivec3 cell, uint index) {
  if (variant == one_sweep) return before.at[index];
  if (variant == correct_and_sweep)
    return corrected(before.at[index], inverse.at[index], before.at[aggregate_of(slot, cell)], level);
  return first_sweep(rhs.at[index], inverse.at[index], first_weight);
}

void main() {
  const uint slot = active_slot(active_slots, level);
  // Where there is no unknown, vectors stay zero.
  if (slot == 0 || inverse.at[own_index(slot)] == 0) return;
  const Stencil row = stencil_at(slot, own_cell());
  const float own = value_at(slot, own_cell(), row.centre);
  float others[6];
  [[unroll]] for (int side = 0; side < 6; ++side)
    others[side] = value_at(slot, own_cell() + step_to(side), row.others[side]);
  after.at[row.centre] = variant == one_from_zero
                             ? own
                             : next_sweep(own, others, row.faces, rhs.at[row.centre], inverse.at[row.centre], weight);
}
