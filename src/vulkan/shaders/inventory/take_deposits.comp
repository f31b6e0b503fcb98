// Adds what was deposited in each cell to its stock.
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
  vec4 sum = vec4(0, 0, 0, hand_overs.at[own_place()].deposited);
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    sum[axis] = tally_value(hand_overs.at[own_place()].momentum[axis]) / deposit_scale;
  stocks.at[own_place()].content += sum;
  // Births come after binning, which would clear them.
  if (form == of_second_exchange) hand_overs.at[own_place()] = no_hand_over;
  book(sum, vec3(0));
}
