// Each workgroup turns a list of counts, or of words whose bits it counts, into the sums of all before them. Both
// lists have one place more than `size`, where the total goes. They may be the same.
#version 460
#include "common.glsl"

ARGUMENTS {
  Uints counts;
  Uints starts;
  Uints totals;
  uint size;
};
#include "grid/group_prefix.glsl"

uint count_at(uint i) { return variant == scan_bits ? bitCount(counts.at[i]) : counts.at[i]; }

void main() {
  const uint list = group_index() * (size + 1);
  const uint first = list + min(thread * groups_for(size), size);
  const uint end = list + min((thread + 1) * groups_for(size), size);
  uint own = 0;
  for (uint i = first; i < end; ++i) own += count_at(i);
  uint total;
  uint start = group_prefix(own, total);
  for (uint i = first; i < end; ++i) {
    const uint count = count_at(i);
    starts.at[i] = start;
    start += count;
  }
  if (thread == 0) starts.at[list + size] = totals.at[group_index()] = total;
}
