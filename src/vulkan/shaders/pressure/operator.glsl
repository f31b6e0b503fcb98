// The Poisson operator, as `cpu::PoissonMatrix`. Needs the argument `matrix`, and grid.glsl.
//
// All levels share their buffers, and differ in their slots. `matrix` holds a cell's couplings across its three lower
// faces, and then its air. `inverse` holds one over its diagonal: 0 if it is no unknown, and negative if it joins no
// aggregate.

struct Stencil {
  uint centre;
  uint others[6];
  float faces[6];
  float air;
};

Stencil stencil_at(uint slot, ivec3 cell) {
  Stencil stencil;
  stencil.centre = slot * group_size + point_index(cell, block_side);
  const vec4 own = matrix.at[stencil.centre];
  stencil.air = own.w;
  [[unroll]] for (int side = 0; side < 6; ++side) {
    stencil.others[side] = beside(slot, cell, side);
    stencil.faces[side] = side % 2 == 0 ? own[side / 2] : matrix.at[stencil.others[side]][side / 2];
  }
  return stencil;
}

/// The slot of this workgroup in a launch over the blocks of a level that hold unknowns, or 0 if it is left over.
uint active_slot(Uints active_slots, int level) {
  const bool used = group_index() < control.levels[level].active_blocks;
  return used ? active_slots.at[control.levels[level].first_slot + group_index()] : 0;
}

/// Where the aggregate of a cell is stored. The cell may lie one step outside its block.
uint aggregate_of(uint slot, ivec3 cell) {
  return near(blocks.at[slot].parent, (blocks.at[slot].at & 1) * (block_side / 2) + (cell >> 1));
}

/// The slot of the block that holds a coarse cell's eight cells.
uint child_slot(uint slot, ivec3 cell) { return blocks.at[slot].children[point_index(cell >> 2, 2)]; }
