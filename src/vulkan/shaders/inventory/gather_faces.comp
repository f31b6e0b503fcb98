// Sums the fine faces on each coarse cell's planes. The solve has written those between merged cells, where none is
// wet.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Floats wet_fraction;
  Floats velocity;
  Floats new_velocity;
  Floats shift;
  CoarseFaceArray faces;
};
#include "inventory/coarse.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  CoarseFaces sums = CoarseFaces(vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0));
  if (is_merged(stocks.at[own_place()].role)) sums = faces.at[own_place()];
  const uint first = fine_index(2 * own_cell());
  [[dont_unroll]] for (int i = 0; i < 4 && first >= group_size; ++i) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
      const uint middle = 3 * (first + point_index(middle_face(axis, i), block_side)) + axis;
      const uint lower = middle - 3 * point_index(unit(axis), block_side);
      const float wet = wet_fraction.at[lower];
      sums.area[axis] += wet;
      sums.flow[axis] += wet * new_velocity.at[lower];
      if ((variant & with_band) != 0) sums.drift[axis] += wet * shift.at[lower];
      sums.change[axis] += wet * (new_velocity.at[lower] - velocity.at[lower]);
      sums.middle_area[axis] += wet_fraction.at[middle];
      sums.middle_change[axis] += wet_fraction.at[middle] * (new_velocity.at[middle] - velocity.at[middle]);
    }
  }
  faces.at[own_place()] = sums;
}
