// Each transfer counts twice, with opposite signs.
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
  HandOvers hand_overs;
};
#include "inventory/flows.glsl"

void main() {
  if (!look_at_flows() || !is_in_tank(coarse_walls, own_cell())) return;
  stocks.at[own_place()].content += net_transfer(own_cell());
  if (!is_passive) hand_overs.at[own_place()].spill = spill_of(own_cell(), hand_overs.at[own_place()].marks);
}
