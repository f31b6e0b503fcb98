// Gives each block its slot, which depends only on which blocks there are, and room in the particles' order.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Table table;
  Buckets buckets;
  Blocks blocks;
};
#include "particles/buckets.glsl"

void main() {
  const uint entry = item_index();
  const uvec2 key = entry_key(table, entry);
  if (key.x == 0) return;
  const uint bucket = bucket_of(key_block(key), key_level(key));
  uint slot = buckets.at[bucket].first_slot;
  for (uint link = buckets.at[bucket].head; link != 0; link = table.at[link - 1].next) {
    const uvec2 other = entry_key(table, link - 1);
    if (other.y < key.y || (other.y == key.y && other.x < key.x)) ++slot;
  }
  const uint particles = table.at[entry].particles;
  // Where a block's particles stand in the order changes no result.
  const uint first_particle = atomicAdd(control.placed_particles, particles);
  table.at[entry].slot = slot;
  table.at[entry].cursor = first_particle;
  blocks.at[slot].at = key_block(key);
  blocks.at[slot].level = key_level(key);
  blocks.at[slot].first_particle = first_particle;
  blocks.at[slot].particles = particles;
  blocks.at[slot].kept = table.at[entry].kept;
}
