// Asks for the solids in the grid's blocks and all round them, where particles may go next. The variant is the reason
// to halt for if the pool is full.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table solid_table;
  Uints solid_list;
};
#include "grid/launches.glsl"
#include "grid/table.glsl"
#include "boundary/request.glsl"

void main() {
  const uint slot = 1 + item_index() / 64;
  if (slot >= control.levels[1].first_slot || thread % 64 >= 27) return;
  const ivec3 block = blocks.at[slot].at + point_at(thread % 64, 3) - 1;
  if (clamp(block, ivec3(0), (control.tank.cells - 1) >> 3) == block) request_solids(block, variant);
}
