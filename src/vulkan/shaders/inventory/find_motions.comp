// Each coarse cell's velocity: its own if it is owned, and otherwise the particles' on the planes through its middle.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Floats weight;
  Floats velocity;
  Vec4s motions;
};
#include "inventory/coarse.glsl"

vec3 grid_velocity() {
  const uint first = fine_index(2 * own_cell());
  vec3 momenta = vec3(0);
  vec3 weights = vec3(0);
  [[dont_unroll]] for (int i = 0; i < 4; ++i) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
      const uint face = 3 * (first + point_index(middle_face(axis, i), block_side)) + axis;
      momenta[axis] += weight.at[face] * velocity.at[face];
      weights[axis] += weight.at[face];
    }
  }
  return momenta / max(weights, 1e-30);
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const Stock stock = stocks.at[own_place()];
  motions.at[own_place()] =
      is_owned(stock.role) ? motion_of(stock.content, capacity_of(coarse_walls, own_cell())) : vec4(grid_velocity(), 0);
}
