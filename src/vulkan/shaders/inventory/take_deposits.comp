// Adds what was deposited in each cell to its stock. The last time in a hand-over, new cells also get their role.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  HandOvers hand_overs;
  Stocks stocks;
  Uints impulse_tallies;
};
#include "inventory/accounts.glsl"
#include "inventory/coarse.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const HandOver trade = hand_overs.at[own_place()];
  vec4 sum = vec4(0, 0, 0, trade.deposited);
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    sum[axis] = tally_value(trade.momentum[axis]) / deposit_scale;
  Stock stock = stocks.at[own_place()];
  stock.content += sum;
  HandOver left = no_hand_over;
  left.marks = trade.marks;
  left.strays = trade.listed - trade.deposited;
  if (form == of_third_exchange && (trade.marks & mark_wanted) != 0 && !is_owned(stock.role))
    stock.role = role_once_taken(coarse_walls, own_cell(), stock, left.strays);
  stocks.at[own_place()] = stock;
  hand_overs.at[own_place()] = left;
  book(sum, vec3(0));
}
