// The mesher has slots for the blocks of merged cells too, which the grid does not store: after the grid's, eight for
// each block of the inventory. Needs the argument `stocks`, and coarse.glsl.

uint stored_slots() { return control.levels[1].first_slot; }

/// That of a fine block, given from the first in the block that is looked at; or 0.
uint mesh_slot(ivec3 block) {
  const uint parent = neighbour(coarse_slot, block >> 1);
  const uint child = blocks.at[parent].children[point_index(block & 1, 2)];
  if (child != 0 || !is_owned(stocks.at[place_of(block * (block_side / 2))].role)) return child;
  return stored_slots() + 8 * (parent - stored_slots()) + point_index(block & 1, 2);
}

/// Looks at the block over one of the mesher's, and returns which of its eight that is.
ivec3 look_over_slot(uint slot) {
  if (slot < stored_slots()) return look_above(slot) / block_side;
  look_at(stored_slots() + (slot - stored_slots()) / 8);
  return cube_corner(int(slot - stored_slots()) % 8);
}
