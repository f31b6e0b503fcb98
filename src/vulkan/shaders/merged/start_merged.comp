// The merged cells' part of start_pressure, or of start_density.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  MergedRows merged_rows;
  CoarseFaceArray faces;
  Floats wet_fraction;
  Floats solved_velocity;
  Uvec2s exact_rhs;
  Uvec2s solutions;
  Floats directions;
  Floats rhs;
  Floats estimate;
  Vec4s partials;
};
#include "grid/group_sum.glsl"
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"
#include "pressure/wide.glsl"

Wide flow_across(int side) {
  if (!has_junction(own_cell(), side)) {
    const float flow = faces.at[place_of(own_cell() + side % 2 * unit(side / 2))].flow[side / 2];
    return widen(coupling_at(own_cell(), side) > 0 ? flow : 0);
  }
  Wide flow = widen(0);
  [[dont_unroll]] for (int which = 0; which < 4; ++which) {
    const uint face = junction_index(own_cell(), side, which);
    flow = add(flow, times(widen(solved_velocity.at[face]), wet_fraction.at[face]));
  }
  return flow;
}

Wide own_rhs() {
  if (form == density_solve) {
    const float error = fill_of(coarse_walls, own_cell(), stocks.at[own_place()].content.w) - 1;
    const float limit = control.step.max_density_error;
    return widen(merged_size * control.step.density_rate * clamp(error, -limit, limit));
  }
  Wide inflow = widen(0);
  [[dont_unroll]] for (int side = 0; side < 6; ++side)
    inflow = add(inflow, times(flow_across(side), side % 2 == 0 ? 1 : -1));
  return inflow;
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const uint here = own_index(coarse_slot);
  Wide b = widen(0);
  if (is_row(own_cell())) b = own_rhs();
  exact_rhs.at[here] = to_bits(b);
  merged_rows.at[own_place()].inflow = to_bits(b);
  rhs.at[here] = narrow(b);
  if (form == pressure_solve && is_row(own_cell())) estimate.at[here] = stocks.at[own_place()].pressure;
  [[unroll]] for (uint parity = 0; parity < 2; ++parity) {
    solutions.at[copy_of(here, parity)] = uvec2(0);
    directions.at[copy_of(here, parity)] = 0;
  }
  const float peak = group_peak(size_bits(narrow(b) / merged_size));
  if (thread == 0) partials.at[coarse_slot] = vec4(peak, 0, 0, 0);
}
