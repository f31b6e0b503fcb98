// The merged cells' part of take_step.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  MergedRows merged_rows;
  Floats wet_fraction;
  Floats estimate;
  Uvec2s exact_rhs;
  Uvec2s solutions;
  Floats directions;
  Floats rhs;
  Vec4s partials;
};
#include "grid/group_sum.glsl"
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"
#include "pressure/wide.glsl"
#include "pressure/new_solution.glsl"
#include "merged/wide_gradient.glsl"

/// Returns the residual.
float take_own_step(uint here) {
  const Wide own = new_solution(here);
  Wide left = from_bits(exact_rhs.at[here]);
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    if (has_junction(own_cell(), side)) {
      const Wide gradient = junction_gradient(own_cell(), side);
      [[dont_unroll]] for (int which = 0; which < 4; ++which)
        left = add(left, times(gradient, junction_area(own_cell(), side, which)));
    } else if (coupling_at(own_cell(), side) > 0) {
      left = add(left, times(subtract(new_solution(beside(coarse_slot, own_cell(), side)), own),
                             coupling_at(own_cell(), side)));
    }
  }
  solutions.at[copy_of(here, control.solve.parity)] = to_bits(own);
  directions.at[copy_of(here, control.solve.parity)] = new_direction(here);
  return rhs.at[here] = narrow(left);
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  float left = 0;
  if (is_row(own_cell())) left = take_own_step(own_index(coarse_slot));
  const float peak = group_peak(size_bits(left / merged_size));
  if (thread == 0) partials.at[coarse_slot].x = peak;
}
