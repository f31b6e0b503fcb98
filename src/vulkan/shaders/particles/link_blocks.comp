// Fills in each block's neighbours, children and parent, and finds its pressure from the last substep.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Table table;
  Uvec2s kept_keys;
  Blocks blocks;
};
#include "grid/table.glsl"

uint slot_of(ivec3 block, int level) {
  if (level < 0 || level >= control.level_count) return 0;
  const uint entry = find_block(table, control.capacities.table_mask, block, level);
  return entry == nowhere ? 0 : table.at[entry].slot;
}

void main() {
  const uint end = control.levels[control.level_count].first_slot;
  const uint slot = 1 + item_index() / 64;
  const int link = int(thread % 64);
  if (slot >= end) return;
  const ivec3 block = blocks.at[slot].at;
  const int level = blocks.at[slot].level;
  if (link < 27) {
    blocks.at[slot].neighbours[link] = slot_of(block + point_at(link, 3) - 1, level);
  } else if (link < 35) {
    blocks.at[slot].children[link - 27] = slot_of(2 * block + cube_corner(link - 27), level - 1);
  } else if (link == 35) {
    blocks.at[slot].parent = slot_of(block >> 1, level + 1);
  } else if (link == 36) {
    for (uint kept = slot; kept < control.kept_slots; kept += end - 1) {
      const uint now = slot_of(key_block(kept_keys.at[kept]), 0);
      if (now != 0) blocks.at[now].kept = kept;
    }
  }
}
