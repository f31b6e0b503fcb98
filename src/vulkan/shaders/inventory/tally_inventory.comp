// Books all that the inventory holds.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Vec4s motions;
  Uints impulse_tallies;
};
#include "inventory/accounts.glsl"
#include "inventory/coarse.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const Stock stock = stocks.at[own_place()];
  const vec3 velocity = is_owned(stock.role) ? motions.at[own_place()].xyz : vec3(0);
  const bool counts = stock.content != vec4(0) && ((variant & with_band) == 0 || is_owned(stock.role));
  const uvec2 peaks =
      subgroupMax(uvec2(size_bits(counts ? max(fill_of(coarse_walls, own_cell(), stock.content.w), 0) : 0),
                        size_bits(dot(velocity, velocity))));
  if (subgroupElect()) {
    atomicMax(impulse_tallies.at[fill_account], peaks.x);
    atomicMax(impulse_tallies.at[speed_account], peaks.y);
  }
  book(stock.content, vec3(stir_of(stock.content), stock.content.w * dot(velocity, velocity), 0));
}
