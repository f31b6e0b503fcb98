// Needs the argument `table`, and coarse.glsl.
#include "grid/table.glsl"

/// Looks at the block over the fine one with these coordinates, and returns whether there is one.
bool look_over(ivec3 block) {
  const uint entry = find_block(table, control.capacities.table_mask, block >> 1, 1);
  look_at(entry == nowhere ? 0 : table.at[entry].slot);
  return entry != nowhere;
}
