// Adds the blocks that particles can touch from their own.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Table table;
  Buckets buckets;
};
#include "particles/buckets.glsl"

void main() {
  // Entries that this kernel adds have no particles, so it does not matter whether they are seen.
  if (table.at[item_index()].particles == 0) return;
  const ivec3 block = key_block(entry_key(table, item_index()));
  const ivec3 reach = ivec3(table.at[item_index()].reach) >> ivec3(0, 2, 4);
  const ivec3 first = max(block - (reach & 1), 0);
  const ivec3 size = min(block + (reach >> 1 & 1), (control.tank.cells - 1) >> 3) - first + 1;
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    add_block(first + ivec3(i % size.x, i / size.x % size.y, i / (size.x * size.y)), 0);
  }
}
