// Puts the stocks aside while the blocks are numbered anew, and finds which cells merge.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Stocks kept_stocks;
  Uvec2s kept_keys;
};
#include "grid/launches.glsl"
#include "inventory/coarse.glsl"

bool is_set(ivec3 cell) { return has_particles(stocks.at[place_of(cell)].role); }
#include "inventory/nearby.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0 || control.stocks_in_place == 0) return;
  Stock stock = stocks.at[own_place()];
  if ((variant & with_merged) != 0) {
    load_mask(1);
    stock.role = stock.role & ~role_merged | (is_owned(stock.role) && !is_any_within(1) ? role_merged : 0);
  }
  kept_stocks.at[own_place()] = stock;
  if (thread == 0) kept_keys.at[own_place() / group_size] = pack_key(blocks.at[coarse_slot].at, 1);
  if (thread == 0 && group_index() == 0) set_launch(launch_kept, control.launches[launch_blocks + 1].count, 1);
}
