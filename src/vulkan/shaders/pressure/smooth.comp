// Jacobi sweeps on the fine level, from `before` to `after`.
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
  MergedRows merged_rows;
  Floats wet_fraction;
  float first_weight;
  float weight;
};
const int level = 0;
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"
#include "pressure/level_sweep.glsl"

/// By the gradients that pass_junctions has left.
float flow_to_merged(uint slot) {
  const ivec3 fine = look_above(slot) + own_cell();
  float flow = 0;
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
    const int side = side_to_merged(fine, axis);
    if (side < 0) continue;
    flow += wet_fraction.at[3 * face_cell(slot, own_cell(), side) + axis] *
            merged_rows.at[place_of((fine >> 1) + step_to(side))].gradients[side ^ 1];
  }
  return flow;
}

void main() {
  const uint slot = active_slot(active_slots, level);
  // Where there is no unknown, vectors stay zero.
  if (slot == 0 || inverse.at[own_index(slot)] == 0) return;
  const Stencil row = stencil_at(slot, own_cell());
  const float wanted = has_merged ? rhs.at[row.centre] - flow_to_merged(slot) : rhs.at[row.centre];
  after.at[row.centre] = form == one_from_zero ? first_sweep(rhs.at[row.centre], inverse.at[row.centre], first_weight)
                                               : sweep_cell(form, first_weight, weight, slot, own_cell(), row, wanted);
}
