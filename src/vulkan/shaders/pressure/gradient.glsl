// Needs the arguments `solutions`, `surface_distance` and `wet_fraction`, grid.glsl and wide.glsl.

Wide solution_at(uint cell) { return from_bits(solutions.at[copy_of(cell, control.solve.parity)]); }

/// The solution's gradient on one of this invocation's lower faces, or zero if that is not wet.
Wide gradient_on(uint slot, int axis) {
  const uint here = own_index(slot);
  if (wet_fraction.at[3 * here + axis] == 0) return widen(0);
  const uint below = beside(slot, own_cell(), 2 * axis);
  return times(subtract(solution_at(here), solution_at(below)),
               ghost_factor(surface_distance.at[here], surface_distance.at[below]));
}
