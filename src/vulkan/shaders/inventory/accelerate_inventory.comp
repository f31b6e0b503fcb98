// Gives each cell the grid's change in velocity, and finds the passive donors' limits.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Vec4s motions;
  CoarseFaceArray faces;
  Floats limits;
  TransferArray transfers;
  Uints impulse_tallies;
};
#include "inventory/accounts.glsl"
#include "inventory/flows.glsl"

void main() {
  if (!look_at_flows()) return;
  const vec4 before = stocks.at[own_place()].content;
  vec4 after = before;
  if (is_in_tank(coarse_walls, own_cell()) && (!is_passive || before.w != 0)) {
    const vec3 kick = kick_of(own_cell());
    const vec3 kept = kept_by_walls(own_cell());
    if (is_passive) {
      const float limit = limits.at[own_place()] = limit_of(own_cell());
      if (limit < 1) atomicAdd(impulse_tallies.at[limited_account], 1);
    } else {
      motions.at[own_place()] = kicked(motions.at[own_place()], kick, kept);
    }
    const bool moves = is_passive ? fine_index(2 * own_cell()) >= group_size : is_owned(stocks.at[own_place()].role);
    if (moves) after = stocks.at[own_place()].content = kicked(before, before.w * kick, kept);
  }
  book(after - before, vec3(0));
}
