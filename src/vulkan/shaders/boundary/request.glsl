// Needs the arguments `control`, `solid_table` and `solid_list`, table.glsl and launches.glsl.

/// Lists a block for sampling, unless it is listed. If there is no room, it halts for `reason`.
void request_solids(ivec3 block, uint reason) {
  bool created;
  const uint entry = claim(solid_table, control.capacities.solid_mask, pack_key(block, 0), created);
  const uint place = created ? atomicAdd(control.solid_blocks, 1) : 0;
  if (entry == nowhere || place >= control.capacities.solid_blocks) {
    halt(reason);
  } else if (created) {
    solid_list.at[place] = entry;
  }
}
