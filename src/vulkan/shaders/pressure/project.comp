// Subtracts the pressure's gradient from the wet faces, and keeps the pressure for probes and the next solve.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uvec2s solutions;
  Floats surface_distance;
  Floats wet_fraction;
  Uints labels;
  SealedRegions regions;
  Floats solved_velocity;
  Floats pressure;
  Uvec2s kept_keys;
  MergedRows merged_rows;
};
#include "inventory/coarse.glsl"
#include "pressure/wide.glsl"
#include "pressure/gradient.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const uint here = own_index(slot);
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    solved_velocity.at[3 * here + axis] =
        narrow(subtract(widen(solved_velocity.at[3 * here + axis]), gradient_on(slot, axis)));
  }
  // In a sealed region, pressure counts from its lowest value.
  const uint region = labels.at[here];
  const float least = region == 0 ? 0 : from_ordered_bits(regions.at[region].least);
  pressure.at[here] = (narrow(solution_at(here)) - least) / control.step.cells_per_speed;
  if (thread > 0) return;
  blocks.at[slot].kept = slot;
  kept_keys.at[slot] = pack_key(blocks.at[slot].at, 0);
  if (slot == 1) control.kept_slots = control.levels[1].first_slot;
}
