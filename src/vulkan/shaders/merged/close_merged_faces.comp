// No fine face of a merged cell couples anything, and only those on junctions stay wet.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Vec3s wet_fraction;
  Vec4s matrix;
};
#include "inventory/coarse.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const ivec3 fine = look_above(slot) + own_cell();
  const bool own = is_merged(stocks.at[place_of(fine >> 1)].role);
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    const bool below = is_merged(stocks.at[place_of(fine - unit(axis) >> 1)].role);
    if (own || below) matrix.at[own_index(slot)][axis] = 0;
    if (own && below) wet_fraction.at[own_index(slot)][axis] = 0;
  }
}
