// Gives each unknown of the small levels its coefficients and its links, so that their cycle needs no blocks.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec4s matrix;
  Floats inverse;
  Uints row_of_cell;
  SmallRows rows;
};
#include "grid/grid.glsl"
#include "pressure/operator.glsl"

uint row_or(uint cell, uint otherwise) { return inverse.at[cell] != 0 ? row_of_cell.at[cell] : otherwise; }

void main() {
  const uint row = item_index();
  if (row >= control.levels[control.depth].first_row) return;
  const uint slot = rows.at[row].cell / group_size;
  const ivec3 cell = point_at(rows.at[row].cell % group_size, block_side);
  const int level = blocks.at[slot].level;
  const Stencil stencil = stencil_at(slot, cell);
  [[unroll]] for (int side = 0; side < 6; ++side) {
    rows.at[row].others[side] = row_or(stencil.others[side], row);
    rows.at[row].faces[side] = stencil.faces[side];
  }
  rows.at[row].air = stencil.air;
  rows.at[row].inverse = inverse.at[stencil.centre];
  rows.at[row].parent = level + 1 < control.depth ? row_or(aggregate_of(slot, cell), nowhere) : nowhere;
  const uint child = level > control.split_depth ? child_slot(slot, cell) : 0;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    rows.at[row].children[i] =
        row_or(child * group_size + point_index(2 * (cell & 3) + cube_corner(i), block_side), nowhere);
  }
}
