// Needs `Wide junction_value(uint index)`, junctions.glsl and wide.glsl.

/// Out of a merged cell.
Wide junction_gradient(ivec3 cell, int side) {
  const Wide own = junction_value(near(coarse_slot, cell));
  Wide sum = widen(0);
  [[dont_unroll]] for (int which = 0; which < 4; ++which) {
    const Wide other = junction_value(fine_index(junction_cell(cell, side, which)));
    sum = add(sum, times(subtract(other, own), junction_area(cell, side, which)));
  }
  return times(sum, coupling_at(cell, side));
}
