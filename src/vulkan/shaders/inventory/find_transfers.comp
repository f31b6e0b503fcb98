// What crosses each cell's three lower sides.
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
};
#include "inventory/flows.glsl"

void main() {
  if (!look_at_flows()) return;
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
    transfers.at[own_place()].across[axis] = transfer_across(own_cell(), axis);
}
