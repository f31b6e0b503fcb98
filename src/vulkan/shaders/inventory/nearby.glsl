// As `MaskNeighbourhood`. Needs `is_set(cell)`, and coarse.glsl.

const int mask_side = block_side + 2 * taking_depth;
/// By y and z, with a bit for each x.
shared uint mask_rows[mask_side * mask_side];

/// All invocations must call, and only once in a kernel.
void load_mask(int reach) {
  if (thread < mask_side * mask_side) mask_rows[thread] = 0;
  barrier();
  const int side = block_side + 2 * reach;
  for (uint i = thread; i < side * side * side; i += group_size) {
    const ivec3 cell = point_at(i, side) - reach;
    const ivec3 at = cell + taking_depth;
    if (is_in_tank(coarse_walls, cell) && is_set(cell)) atomicOr(mask_rows[at.y + mask_side * at.z], 1U << at.x);
  }
  barrier();
}

bool is_any_within(int reach) {
  const ivec3 first = own_cell() + taking_depth - reach;
  const int side = 2 * reach + 1;
  uint row = 0;
  [[dont_unroll]] for (int i = 0; i < side * side; ++i)
    row |= mask_rows[first.y + i % side + mask_side * (first.z + i / side)];
  return (row >> first.x & (1U << side) - 1) != 0;
}
