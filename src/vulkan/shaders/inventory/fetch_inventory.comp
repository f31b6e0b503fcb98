// Brings the stocks back to their blocks.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks kept_stocks;
  Stocks stocks;
  HandOvers hand_overs;
};
#include "inventory/coarse.glsl"

void main() {
  if (item_index() == 0) control.stocks_in_place = 1;
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  stocks.at[own_place()] = kept_stocks.at[own_index(blocks.at[coarse_slot].kept)];
  hand_overs.at[own_place()] = no_hand_over;
}
