// Adds the blocks of the inventory that hold anything, and the fine blocks that its cells reach unless they are merged.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Stocks kept_stocks;
  Uvec2s kept_keys;
  Table table;
  Buckets buckets;
};
#include "particles/buckets.glsl"

/// A bit for each of the 4³ fine blocks in and around this one.
shared uint reached[2];
shared uint holds;

void main() {
  const uint kept = 1 + group_index();
  if (kept > control.launches[launch_kept].count) return;
  if (thread == 0) reached[0] = reached[1] = holds = 0;
  barrier();
  const Stock stock = kept_stocks.at[kept * group_size + thread];
  if (stock.content != vec4(0) || (stock.role & role_owned) != 0) atomicOr(holds, 1);
  [[dont_unroll]] for (int i = 0; i < 8 && (stock.role & (role_owned | role_merged)) == role_owned; ++i) {
    const uint bit = point_index((point_at(thread, 8) + 2 * cube_corner(i) - 1 >> 2) + 1, 4);
    if ((reached[bit / 32] >> bit % 32 & 1) == 0) atomicOr(reached[bit / 32], 1U << bit % 32);
  }
  barrier();

  const ivec3 block = key_block(kept_keys.at[kept]);
  const ivec3 fine = 2 * block + point_at(thread, 4) - 1;
  const bool needed = thread < 64 && (reached[thread / 32 % 2] >> thread % 32 & 1) != 0 && smallest(fine) >= 0 &&
                      smallest(control.tank.cells - 8 * fine) > 0;
  const bool own = thread == 64 && holds != 0;
  if (!needed && !own) return;
  const uint entry = add_block(own ? block : fine, own ? 1 : 0);
  if (own && entry != nowhere) table.at[entry].kept = kept;
}
