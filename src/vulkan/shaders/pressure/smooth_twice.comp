// Two steps on a coarse level, which is too small to fill a device and so costs mostly its dispatches. The first is as
// in smooth.comp, and is also made for the cells just beyond the block's sides. The second sweeps again, or restricts.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints active_slots;
  Vec4s matrix;
  Floats inverse;
  Floats rhs;
  Floats before;
  Floats after;
  MergedRows merged_rows;
  int level;
  float first_weight;
  float weight;
  float next_weight;
};
#include "inventory/coarse.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"
#include "pressure/aggregates.glsl"
#include "pressure/level_sweep.glsl"

shared float swept[tile_cells];

/// Where there is no unknown, vectors stay zero.
float first_step(uint slot, ivec3 cell, Stencil row) {
  if (inverse.at[row.centre] == 0) return 0;
  return sweep_cell(form == sweep_and_restrict ? one_sweep : form, first_weight, weight, slot, cell, row,
                    rhs.at[row.centre]);
}

void sweep_beyond(uint slot) {
  const int side = int(thread) / (block_side * block_side);
  const ivec3 point = ivec3(point_at(thread, block_side).xy, side % 2 == 0 ? -1 : block_side);
  const ivec3 cell = side < 2 ? point.zxy : side < 4 ? point.xzy : point;
  const uint beyond = neighbour(slot, step_to(side));
  swept[tile_index(cell)] = beyond == 0 ? 0 : first_step(beyond, cell & 7, stencil_at(beyond, cell & 7));
}

void main() {
  const uint slot = active_slot(active_slots, level);
  if (slot == 0) return;
  if (thread < 6 * block_side * block_side) sweep_beyond(slot);
  const Stencil row = stencil_at(slot, own_cell());
  const float own = swept[tile_index(own_cell())] = first_step(slot, own_cell(), row);
  barrier();
  float others[6];
  [[unroll]] for (int side = 0; side < 6; ++side)
    others[side] = swept[tile_index(own_cell() + step_to(side))];
  const float scale = inverse.at[row.centre];
  if (form == sweep_and_restrict) {
    after.at[row.centre] = own;
    precise const float left = rhs.at[row.centre] - apply_operator(own, others, row.faces, row.air);
    restrict_block(slot, scale > 0 ? left : 0);
  } else if (scale != 0) {
    after.at[row.centre] = next_sweep(own, others, row.faces, rhs.at[row.centre], scale, next_weight);
  }
}
