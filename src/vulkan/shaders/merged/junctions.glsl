// As `cpu::Junction`. Needs the arguments `merged_rows` and `wet_fraction`, and coarse.glsl.

bool is_row(ivec3 cell) { return (merged_rows.at[place_of(cell)].kinds & row_exists) != 0; }
bool has_junction(ivec3 cell, int side) { return (merged_rows.at[place_of(cell)].kinds >> side & 1) != 0; }
/// On a side of a merged cell: a junction's factor, or the coupling to another merged cell.
float coupling_at(ivec3 cell, int side) {
  const bool own = side % 2 == 0 || has_junction(cell, side);
  return merged_rows.at[place_of(own ? cell : cell + step_to(side))].couplings[own ? side : side - 1];
}

/// Where one of a junction's faces is stored in a face field, and its area.
uint junction_index(ivec3 cell, int side, int which) {
  return 3 * fine_index(junction_face(cell, side, which)) + side / 2;
}
float junction_area(ivec3 cell, int side, int which) { return wet_fraction.at[junction_index(cell, side, which)]; }

/// For a fine cell from the block's corner: the side on this axis where it meets a merged cell, or −1.
int side_to_merged(ivec3 fine, int axis) {
  const int side = 2 * axis + (fine[axis] & 1);
  return has_junction((fine >> 1) + step_to(side), side ^ 1) ? side : -1;
}
