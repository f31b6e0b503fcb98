// On a sealed region the matrix maps a constant to zero. These variants take that constant out of a vector.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints labels;
  SealedRegions regions;
  /// The residual, or what the V-cycle made of it.
  Floats values;
  Floats rhs;
  Uvec2s exact_rhs;
  Uvec2s solutions;
};
#include "grid/grid.glsl"
#include "grid/tally.glsl"
#include "pressure/wide.glsl"
#include "solver/shared/cells.h"
#include "solver/shared/pistons.h"

/// Sums count in this share of the largest residual.
const float resolution = 1.0 / 16777216;

void main() {
  const uint slot = solved_slot();
  const uint here = own_index(slot);
  const uint region = labels.at[here];
  if (region == 0) return;
  const float scale = max(control.solve.residual, 1e-30) * resolution;
  const bool has_piston = has_bodies && regions.at[region].share > least_piston_share * piston_steps &&
                          tally_value(regions.at[region].inflow) > 0;

  if (form == forget_pistons) {
    if (region == here) regions.at[region] = SealedRegion(Tally(0, 0), 0, nowhere, Tally(0, 0), 0, 0, 0);
  } else if (form == clear_regions) {
    if (region != here) return;
    regions.at[region].sum = Tally(0, 0);
    regions.at[region].cells = 0;
    regions.at[region].least = has_piston ? ordered_bits(0.0) : nowhere;
  } else if (form == sum_residual) {
    vec2 part = vec2(values.at[here] / scale, 1);
    if (subgroupAllEqual(region)) {
      part = subgroupAdd(part);
      if (!subgroupElect()) return;
    }
    add_to_tally(Words(regions), words_a_region * region, round(part.x));
    atomicAdd(regions.at[region].cells, uint(part.y));
  } else if (form == find_least) {
    const uint bits = ordered_bits(narrow(from_bits(solutions.at[copy_of(here, control.solve.parity)])));
    if (!has_piston && bits < regions.at[region].least) atomicMin(regions.at[region].least, bits);
  } else {
    const float cells = regions.at[region].cells;
    const float mean = tally_value(regions.at[region].sum) * scale / cells;
    values.at[here] -= mean;
    if (has_piston && form == bear_loads) {
      values.at[here] += regions.at[region].load / uintBitsToFloat(regions.at[region].yield);
      rhs.at[here] += regions.at[region].load / cells;
    } else if (has_piston) {
      if (region == here) regions.at[region].load = mean * cells;
    } else if (form == remove_mean_for_good || form == remove_squeeze) {
      exact_rhs.at[here] = to_bits(subtract(from_bits(exact_rhs.at[here]), widen(mean)));
      if (form == remove_squeeze && region == here)
        atomicAdd(control.squeezed, int(round(mean * cells * control.step.cells_per_speed * squeeze_steps)));
    }
  }
}
