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
};
#include "grid/grid.glsl"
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
    estimate.at[here] = pressure.at[own_index(blocks.at[slot].kept)];
  }
  exact_rhs.at[here] = to_bits(inflow);
  rhs.at[here] = narrow(inflow);
  [[unroll]] for (uint parity = 0; parity < 2; ++parity) {
    solutions.at[copy_of(here, parity)] = uvec2(0);
    directions.at[copy_of(here, parity)] = 0;
  }
  if (thread == 0) partials.at[slot] = vec4(0);
}
