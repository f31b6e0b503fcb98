// The junctions' part in the V-cycle, as on the CPU. On the way down, the second level gets what they add to the
// residual. On the way up, merged cells take their result, and keep its gradients for the fine level's last sweeps.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats wet_fraction;
  MergedRows merged_rows;
  Floats estimate;
  Floats rhs;
};
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"

/// Out of a merged cell, if the fine cells' estimate is raised by `rise` against its own; and the junction's area.
vec2 gradient_and_area(ivec3 cell, int side, float rise) {
  vec2 sums = vec2(0);
  [[dont_unroll]] for (int which = 0; which < 4; ++which)
    sums +=
        junction_area(cell, side, which) * vec2(estimate.at[fine_index(junction_cell(cell, side, which))] + rise, 1);
  return vec2(sums.x * coupling_at(cell, side), sums.y);
}

void go_down(uint here) {
  const bool merged = is_row(own_cell());
  float inflow = 0;
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    const ivec3 cell = merged ? own_cell() : own_cell() - step_to(side);
    if (!has_junction(cell, side)) continue;
    const vec2 junction = gradient_and_area(cell, side, 0);
    inflow += junction.x * junction.y;
  }
  if (merged) merged_rows.at[own_place()].residual = rhs.at[here];
  if (inflow != 0) rhs.at[here] += merged ? inflow : -inflow;
}

void go_up(uint here) {
  rhs.at[here] = merged_rows.at[own_place()].residual;
  estimate.at[here] *= correction_scale(0);
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    if (!has_junction(own_cell(), side)) continue;
    const float rise = correction_scale(0) * estimate.at[beside(coarse_slot, own_cell(), side)] - estimate.at[here];
    merged_rows.at[own_place()].gradients[side] = gradient_and_area(own_cell(), side, rise).x;
  }
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  if (form == going_down) go_down(own_index(coarse_slot));
  if (form == going_up && is_row(own_cell())) go_up(own_index(coarse_slot));
}
