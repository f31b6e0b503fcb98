// Takes the step, and computes the true residual b − A x in wide numbers. No running residual is kept, so none can
// drift.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints active_slots;
  Vec4s matrix;
  Floats estimate;
  Uvec2s exact_rhs;
  Uvec2s solutions;
  Floats directions;
  Floats rhs;
  Vec4s partials;
  MergedRows merged_rows;
  Floats wet_fraction;
};
#include "grid/group_sum.glsl"
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"
#include "pressure/operator.glsl"
#include "pressure/wide.glsl"
#include "pressure/new_solution.glsl"
#include "merged/wide_gradient.glsl"

/// What the new solution sends to merged cells.
Wide flow_to_merged(uint slot) {
  const ivec3 fine = look_above(slot) + own_cell();
  Wide flow = widen(0);
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
    const int side = side_to_merged(fine, axis);
    if (side < 0) continue;
    const ivec3 other = (fine >> 1) + step_to(side);
    flow = add(
        flow, times(junction_gradient(other, side ^ 1), wet_fraction.at[3 * face_cell(slot, own_cell(), side) + axis]));
  }
  return flow;
}

void main() {
  const uint slot = active_slot(active_slots, 0);
  if (slot == 0) return;
  const Stencil row = stencil_at(slot, own_cell());
  const Wide own = new_solution(row.centre);
  Wide left = subtract(from_bits(exact_rhs.at[row.centre]), times(own, row.air));
  [[unroll]] for (int side = 0; side < 6; ++side) {
    left = subtract(left, times(subtract(own, new_solution(row.others[side])), row.faces[side]));
  }
  if (has_merged) left = subtract(left, flow_to_merged(slot));
  solutions.at[copy_of(row.centre, control.solve.parity)] = to_bits(own);
  directions.at[copy_of(row.centre, control.solve.parity)] = new_direction(row.centre);
  rhs.at[row.centre] = narrow(left);
  const float peak = group_peak(size_bits(narrow(left)));
  if (thread == 0) partials.at[slot].x = peak;
}
