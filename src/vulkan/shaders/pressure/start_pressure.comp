// Sets up the pressure solve: the net flow into each liquid cell, and the last pressure as the first direction.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats inverse;
  Floats wet_fraction;
  Floats solved_velocity;
  Floats pressure;
  Uvec2s exact_rhs;
  Uvec2s solutions;
  Floats directions;
  Floats rhs;
  Floats estimate;
  Vec4s partials;
  Stocks stocks;
};
#include "inventory/coarse.glsl"
#include "inventory/stocks.glsl"
#include "pressure/wide.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const uint here = own_index(slot);
  Wide inflow = widen(0);
  if (inverse.at[here] != 0) {
    [[unroll]] for (int side = 0; side < 6; ++side) {
      const uint face = 3 * face_cell(slot, own_cell(), side) + side / 2;
      inflow = add(inflow, times(widen(solved_velocity.at[face]),
                                 side % 2 == 0 ? wet_fraction.at[face] : -wet_fraction.at[face]));
    }
    float guess = pressure.at[own_index(blocks.at[slot].kept)];
    if (has_merged && guess == 0) {
      const ivec3 fine = look_above(slot) + own_cell();
      guess = state_near(fine >> 1, fine + 0.5).w;
    }
    estimate.at[here] = guess;
  }
  exact_rhs.at[here] = to_bits(inflow);
  rhs.at[here] = narrow(inflow);
  [[unroll]] for (uint parity = 0; parity < 2; ++parity) {
    solutions.at[copy_of(here, parity)] = uvec2(0);
    directions.at[copy_of(here, parity)] = 0;
  }
  if (thread == 0) partials.at[slot] = vec4(0);
}
