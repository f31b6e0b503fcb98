// One workgroup gives each bucket its first slot, and sizes the launches over blocks.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Table table;
  Buckets buckets;
};
#include "grid/group_prefix.glsl"
#include "particles/buckets.glsl"

const uint share = bucket_count / group_size;
shared uint first_slots[bucket_count];

void main() {
  uint own = 0;
  for (uint i = 0; i < share; ++i) own += buckets.at[thread * share + i].size;
  uint total;
  uint slot = 1 + group_prefix(own, total);
  for (uint i = thread * share; i < (thread + 1) * share; ++i) {
    first_slots[i] = buckets.at[i].first_slot = slot;
    slot += buckets.at[i].size;
  }
  barrier();
  if (thread > 0) return;

  control.placed_particles = 0;
  for (int level = 0; level <= control.level_count; ++level) {
    const uint first = control.levels[level].first_slot = first_slots[first_bucket(level)];
    if (level < control.level_count) set_launch(launch_blocks + level, first_slots[first_bucket(level + 1)] - first, 1);
  }
  const uint fine_slots = first_slots[first_bucket(1)];
  set_launch(launch_lattices, fine_slots - 1, 4);
  set_launch(launch_links, groups_for(64 * total), 1);
  set_launch(launch_solved, first_slots[first_bucket(1 + control.merged_level)] - 1, 1);
  const Capacities most = control.capacities;
  const uint coarse_slots = control.has_inventory * (control.launches[launch_blocks + 1].count + 1);
  if (fine_slots > most.fine_slots || total + 1 > most.slots || most.fine_slots + coarse_slots > most.slots)
    halt(halt_block_pool);
}
