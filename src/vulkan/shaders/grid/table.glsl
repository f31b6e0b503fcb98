// Hash tables of blocks, with linear probing. No invocation ever waits for another.

/// A table in which a key takes longer to place counts as full.
const uint most_probes = 256;

int key_level(uvec2 key) { return most_levels - 1 - findMSB(key.y >> 9); }

uvec2 entry_key(Table table, uint entry) { return uvec2(table.at[entry].key[0], table.at[entry].key[1]); }

uint hash_of(uvec2 key) {
  uint hash = key.x * 0x9E3779B1U ^ key.y * 0x7FEB352DU;
  hash = (hash ^ hash >> 15) * 0x846CA68BU;
  return hash ^ hash >> 16;
}

uint find_key(Table table, uint mask, uvec2 key) {
  const uint hash = hash_of(key);
  [[dont_unroll]] for (uint probe = 0; probe < most_probes; ++probe) {
    const uvec2 found = entry_key(table, (hash + probe) & mask);
    if (found == key) return (hash + probe) & mask;
    if (found.x == 0) break;
  }
  return nowhere;
}

uint find_block(Table table, uint mask, ivec3 block, int level) {
  return smallest(block) < 0 ? nowhere : find_key(table, mask, pack_key(block, level));
}

/// Finds a key or adds it, and gives `nowhere` if the table is full. Of all who add one key, exactly one `created` it.
/// Keys that share their first word may race for an entry; the second word decides, and the loser probes on.
uint claim(Table table, uint mask, uvec2 key, out bool created) {
  created = false;
  const uint hash = hash_of(key);
  [[dont_unroll]] for (uint probe = 0; probe < most_probes; ++probe) {
    const uint entry = (hash + probe) & mask;
    if (entry_key(table, entry) == key) return entry;
    const uint first = atomicCompSwap(table.at[entry].key[0], 0, key.x);
    if (first != 0 && first != key.x) continue;
    const uint second = atomicCompSwap(table.at[entry].key[1], 0, key.y);
    created = second == 0;
    if (created || second == key.y) return entry;
  }
  return nowhere;
}
