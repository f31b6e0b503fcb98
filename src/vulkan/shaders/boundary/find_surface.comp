// The fill is density over capacity. A cell that is partly solid pools its particles with more open neighbours.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table solid_table;
  Samples solid_samples;
  Floats density;
  Floats capacity;
  Floats surface_distance;
};
#include "grid/grid.glsl"
#include "grid/table.glsl"
#include "boundary/walls.glsl"
#include "boundary/solids.glsl"

/// Finds the level that gives `share`, and returns the fill that an open cell has under that level.
float fill_of_level(uint samples, float share) {
  float fill = 0;
  [[unroll]] for (int level = 1; level < fill_levels; ++level) {
    const float below = solid_samples.at[samples].level_shares[level - 1][thread];
    const float layer = max(solid_samples.at[samples].level_shares[level][thread] - below, 1e-3);
    fill += clamp((share - below) / layer, 0, 1) * (level_fills[level] - level_fills[level - 1]);
  }
  return min(max(fill, (share - 1) * dry_gain + 1), share * wet_gain);
}

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const float own_capacity = capacity.at[own_index(slot)];
  float liquid = density.at[own_index(slot)];
  float room = own_capacity;

  const uint peak = subgroupMax(liquid > 0 ? size_bits(liquid + 1 - own_capacity) : 0);
  if (subgroupElect() && peak > control.peak_density) atomicMax(control.peak_density, peak);

  if (own_capacity != 1) {
    [[unroll]] for (int side = 0; side < 6; ++side) {
      const uint other = beside(slot, own_cell(), side);
      const float share = max(capacity.at[other] - own_capacity, 0);
      liquid += share * density.at[other];
      room += share * capacity.at[other];
    }
  }
  float fill = liquid / max(room, least_support);
  const uint samples = solid_block(blocks.at[slot].at).samples;
  if (samples != nowhere && own_capacity < 1) fill = fill_of_level(samples, fill);
  surface_distance.at[own_index(slot)] = room < least_support ? buried : surface_fill - fill;
}
