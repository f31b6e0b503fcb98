// Needs the arguments `solutions`, `surface_distance`, `wet_fraction` and `merged_rows`, coarse.glsl and wide.glsl.
#include "merged/junctions.glsl"

Wide solution_at(uint cell) { return from_bits(solutions.at[copy_of(cell, control.solve.parity)]); }
Wide junction_value(uint cell) { return solution_at(cell); }
#include "merged/wide_gradient.glsl"

/// The solution's gradient on one of this invocation's lower faces, or zero if that is not wet.
Wide gradient_on(uint slot, int axis) {
  const uint here = own_index(slot);
  if (wet_fraction.at[3 * here + axis] == 0) return widen(0);
  if (has_merged) {
    const ivec3 fine = look_above(slot) + own_cell();
    const bool upper = is_row(fine >> 1);
    const ivec3 cell = (upper ? fine : fine - unit(axis)) >> 1;
    if (is_row(cell)) return times(junction_gradient(cell, 2 * axis + (upper ? 0 : 1)), upper ? -1 : 1);
  }
  const uint below = beside(slot, own_cell(), 2 * axis);
  return times(subtract(solution_at(here), solution_at(below)),
               ghost_factor(surface_distance.at[here], surface_distance.at[below]));
}
