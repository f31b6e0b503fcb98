// A Jacobi sweep on the blocks of one level. Needs the arguments `inverse`, `rhs`, `before` and `level`,
// operator.glsl and sweep.glsl.

/// What a sweep starts from. The coarser level's correction is in `before` too.
float value_at(uint start, float first_weight, uint slot, ivec3 cell, uint index) {
  if (start == one_sweep) return before.at[index];
  if (start == correct_and_sweep)
    return corrected(before.at[index], inverse.at[index], before.at[aggregate_of(slot, cell)], level);
  return first_sweep(rhs.at[index], inverse.at[index], first_weight);
}

/// `start` is a form of smooth.comp, and `wanted` the cell's right-hand side.
float sweep_cell(uint start, float first_weight, float weight, uint slot, ivec3 cell, Stencil row, float wanted) {
  float others[6];
  [[unroll]] for (int side = 0; side < 6; ++side)
    others[side] = value_at(start, first_weight, slot, cell + step_to(side), row.others[side]);
  return next_sweep(value_at(start, first_weight, slot, cell, row.centre), others, row.faces, wanted,
                    inverse.at[row.centre], weight);
}
