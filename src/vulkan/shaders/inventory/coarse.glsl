// The inventory's blocks, which are those of the second level. Needs the arguments `control` and `blocks`.
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "solver/shared/cells.h"
#include "solver/shared/stocks.h"

uint coarse_slot;
Walls coarse_walls;

/// Cells then count from the corner of this block.
void look_at(uint slot) {
  coarse_slot = slot;
  coarse_walls = walls_of(2 * blocks.at[slot].at);
}

/// The inventory's buffers start with the block that does not exist too, and go on with that level's first.
uint in_inventory(uint index) {
  return index < group_size ? index : index - (control.levels[1].first_slot - 1) * group_size;
}
uint place_of(ivec3 cell) { return in_inventory(near(coarse_slot, cell)); }
uint own_place() { return in_inventory(own_index(coarse_slot)); }

/// Where a fine cell is stored.
uint fine_index(ivec3 fine) {
  const uint child = blocks.at[neighbour(coarse_slot, fine >> 4)].children[point_index(fine >> 3 & 1, 2)];
  return child * group_size + point_index(fine & 7, block_side);
}

/// Looks at the block over a fine one, and returns where that one's first cell is in it.
ivec3 look_above(uint slot) {
  look_at(blocks.at[slot].parent);
  return (blocks.at[slot].at & 1) * block_side;
}

const HandOver no_hand_over = HandOver(Tally[3](Tally(0, 0), Tally(0, 0), Tally(0, 0)), 0, 0, 0, 0, 0, 0, 0, 0);
