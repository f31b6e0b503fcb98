// Takes the step, and computes the true residual b − A x in wide numbers. No running residual is kept, so none can
// drift. Each cell works out its neighbours' new values for itself, to the same bits as they do.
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
};
#include "grid/grid.glsl"
#include "grid/group_sum.glsl"
#include "pressure/operator.glsl"
#include "pressure/wide.glsl"

float new_direction(uint cell) {
  precise const float direction =
      estimate.at[cell] + control.solve.beta * directions.at[copy_of(cell, control.solve.parity ^ 1)];
  return direction;
}

Wide new_solution(uint cell) {
  return add(from_bits(solutions.at[copy_of(cell, control.solve.parity ^ 1)]),
             times(widen(new_direction(cell)), control.solve.alpha));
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
  solutions.at[copy_of(row.centre, control.solve.parity)] = to_bits(own);
  directions.at[copy_of(row.centre, control.solve.parity)] = new_direction(row.centre);
  rhs.at[row.centre] = narrow(left);
  const float peak = group_peak(size_bits(narrow(left)));
  if (thread == 0) partials.at[slot].x = peak;
}
