// Blocks are ordered by level, then by bucket, then by key. A bucket is roughly a row of blocks along x.
// Needs the arguments `control`, `table` and `buckets`.
#include "grid/launches.glsl"
#include "grid/table.glsl"

/// Levels have 32², 16², 8², 4², 2² and then one bucket each.
int bucket_bits(int level) { return max(5 - level, 0); }

uint first_bucket(int level) {
  uint first = 0;
  for (int finer = 0; finer < level; ++finer) first += 1U << 2 * bucket_bits(finer);
  return first;
}

uint bucket_of(ivec3 block, int level) {
  const int bits = bucket_bits(level);
  // A long row is spread over several buckets, since ranking within one takes the square of its size.
  return first_bucket(level) + (uint(block.y + (block.z << bits) + (block.x >> 5) * 37) & ((1U << 2 * bits) - 1));
}

/// Adds a block, and the blocks over it on every level. Returns its entry, or `nowhere` if the table is full.
uint add_block(ivec3 block, int own_level) {
  uint own = nowhere;
  bool created = true;
  for (int level = own_level; level < control.level_count && created; ++level, block >>= 1) {
    const uint entry = claim(table, control.capacities.table_mask, pack_key(block, level), created);
    if (entry == nowhere) halt(halt_block_pool);
    if (level == own_level) own = entry;
    if (!created) break;
    const uint bucket = bucket_of(block, level);
    table.at[entry].next = atomicExchange(buckets.at[bucket].head, entry + 1);
    atomicAdd(buckets.at[bucket].size, 1);
  }
  return own;
}
