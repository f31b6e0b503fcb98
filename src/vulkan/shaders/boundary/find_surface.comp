// The fill is density over capacity. A cell that is partly solid pools its particles with more open neighbours.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Cuts cuts;
  Floats density;
  Floats capacity;
  Floats surface_distance;
  Stocks stocks;
};
#include "inventory/coarse.glsl"

vec4 layers_at(uint cell) { return has_solids ? cuts.at[cell].layers : vec4(capacity.at[cell]); }

/// As in `open_owned_corners` on the CPU.
bool is_owned_here(uint slot) {
  const ivec3 fine = look_above(slot) + own_cell();
  return smallest(coarse_walls.end_cell - fine) > 0 && is_owned(stocks.at[place_of(fine >> 1)].role);
}

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const uint here = own_index(slot);
  Pool pool = start_pool(density.at[here], layers_at(here));

  const uint peak = subgroupMax(pool.liquid > 0 ? size_bits(pool.liquid + 1 - pool.capacity) : 0);
  if (subgroupElect() && peak > control.peak_density) atomicMax(control.peak_density, peak);

  const ivec3 up = control.step.against_gravity;
  const uint crossed = has_thin_walls ? cuts.at[here].sight & sight_crossed : 0;
  const bool pools = pool.capacity != 1 || crossed != 0;
  const bool thinned = pool.liquid > 0 && pool.liquid <= surface_fill;
  vec2 around = vec2(0);
  [[dont_unroll]] for (int side = pools || thinned ? 0 : 6; side < 6; ++side) {
    const uint other = beside(slot, own_cell(), side);
    if ((crossed >> side & 1) != 0) continue;
    around += vec2(density.at[other], capacity.at[other]);
    if (pools) add_to_pool(pool, density.at[other], layers_at(other), (step_to(side) * up)[side / 2]);
  }
  float found = pool.room < least_support ? buried : surface_fill - pool.liquid / max(pool.room, least_support);
  if (has_solids && is_beside_solid(cuts.at[here])) found = surface_beside_solid(pool, up == ivec3(0));
  if ((variant & with_band) != 0 && found == buried && is_owned_here(slot)) found = surface_fill - 1;
  surface_distance.at[here] = without_void(found, density.at[here], around);
}
