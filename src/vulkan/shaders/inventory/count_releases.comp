// Numbers the particles that a block's cells release.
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
  Uints release_starts;
};
#include "grid/group_prefix.glsl"
#include "inventory/flows.glsl"
#include "inventory/own_release.glsl"

void main() {
  if (!look_at_flows()) return;
  uint total;
  hand_overs.at[own_place()].first_released = group_prefix(uint(own_release().count), total);
  if (thread == 0) release_starts.at[group_index()] = total;
}
