// The merged cells' part of measure_search, with all of the junctions'.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  MergedRows merged_rows;
  Floats wet_fraction;
  Floats estimate;
  Floats rhs;
  Floats directions;
  Vec4s partials;
};
#include "grid/group_sum.glsl"
#include "inventory/coarse.glsl"
#include "merged/junctions.glsl"

vec2 both_at(uint index) {
  return vec2(estimate.at[index],
              directions.at[index + control.solve.parity * control.capacities.solved_slots * group_size]);
}

// Each face gives its coupling times the product of the rises across it.
vec4 own_products() {
  const vec2 own = both_at(own_index(coarse_slot));
  vec2 energies = vec2(0);
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    const float coupling = merged_rows.at[own_place()].couplings[side];
    const bool junction = has_junction(own_cell(), side);
    vec2 rise = junction || coupling == 0 ? vec2(0) : both_at(beside(coarse_slot, own_cell(), side)) - own;
    [[dont_unroll]] for (int which = 0; which < 4 && junction; ++which)
      rise +=
          junction_area(own_cell(), side, which) * (both_at(fine_index(junction_cell(own_cell(), side, which))) - own);
    energies += coupling * rise.x * rise;
  }
  return vec4(energies, own * rhs.at[own_index(coarse_slot)]);
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  vec4 products = vec4(0);
  if (is_row(own_cell())) products = own_products();
  const vec4 sums = group_sum(products);
  if (thread == 0) partials.at[coarse_slot] = sums;
}
