// Marks the coarse cells that hold air.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats surface_distance;
  Stocks stocks;
  HandOvers hand_overs;
};
#include "inventory/coarse.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const bool stored = fine_index(2 * own_cell()) >= group_size;
  bool air = !stored && !is_owned(stocks.at[own_place()].role);
  [[dont_unroll]] for (int i = 0; i < 8 && stored; ++i) {
    const ivec3 fine = 2 * own_cell() + cube_corner(i);
    const float depth = surface_distance.at[fine_index(fine)];
    if (smallest(coarse_walls.end_cell - fine) > 0 && depth >= 0 && depth != buried) air = true;
  }
  hand_overs.at[own_place()].submerged = air ? 0 : 1;
}
