// The displacement whose divergence undoes the density's error. If no solve was needed, its solution is zero.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uvec2s solutions;
  Floats surface_distance;
  Floats wet_fraction;
  Floats shift;
  MergedRows merged_rows;
};
#include "inventory/coarse.glsl"
#include "pressure/wide.glsl"
#include "pressure/gradient.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    shift.at[3 * own_index(slot) + axis] =
        clamp(-narrow(gradient_on(slot, axis)), -control.step.max_shift, control.step.max_shift);
  }
}
