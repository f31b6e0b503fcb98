// Each cell's `mesh_level`.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats surface_distance;
  Floats cell_levels;
  uint slots;
};
#include "grid/grid.glsl"

void main() {
  const uint slot = group_index();
  if (slot >= slots) return;
  if (slot >= control.levels[1].first_slot) {
    cell_levels.at[own_index(slot)] = -level_in_air;
    return;
  }
  float wettest = buried;
  [[dont_unroll]] for (int i = 0; i < 27; ++i)
    wettest = min(wettest, surface_distance.at[near(slot, own_cell() + point_at(i, 3) - 1)]);
  cell_levels.at[own_index(slot)] =
      slot == 0 ? level_in_air : mesh_level(surface_distance.at[own_index(slot)], wettest);
}
