// Restriction. Needs the arguments `rhs` and `merged_rows`, and operator.glsl.

shared float residuals[group_size];

/// Sums a block's residual over its aggregates, as the next level's right-hand side. All invocations must call.
void restrict_block(uint slot, float residual) {
  residuals[thread] = residual;
  barrier();
  if (thread >= group_size / 8) return;
  const ivec3 first = 2 * point_at(thread, block_side / 2);
  precise float sum = 0;
  [[unroll]] for (int i = 0; i < 8; ++i)
    sum += residuals[point_index(first + cube_corner(i), block_side)];
  // A merged cell holds its own residual there.
  const uint aggregate = aggregate_of(slot, first);
  if (!has_merged || merged_rows.at[in_inventory(aggregate)].kinds == 0) rhs.at[aggregate] = sum;
}
