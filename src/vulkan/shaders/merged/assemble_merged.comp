// The merged cells' rows. A coupling between two of them is stored once, on the lower side of the upper one.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  MergedRows merged_rows;
};
#include "inventory/coarse.glsl"
#include "inventory/stocks.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const bool merged = is_merged(stocks.at[own_place()].role);
  uint kinds = merged ? row_exists : 0;
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    const bool junction = merged && is_junction(own_cell(), side);
    kinds |= junction ? 1U << side : 0;
    merged_rows.at[own_place()].couplings[side] = junction        ? junction_factor(own_cell(), side)
                                                  : side % 2 == 0 ? merged_coupling(own_cell(), side / 2)
                                                                  : 0;
  }
  merged_rows.at[own_place()].kinds = kinds;
}
