// Finds the wet faces and from them the pressure matrix, and gives a velocity to those that no particle reached.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Floats surface_distance;
  Floats open_fraction;
  Floats weight;
  Floats velocity;
  Vec3s wet_fraction;
  Vec4s matrix;
};
#include "grid/grid.glsl"

/// It reads only faces with weight, and writes only one without.
void fill_empty_face(uint slot, int axis) {
  vec2 sum = vec2(0);
  [[dont_unroll]] for (int i = 0; i < 27; ++i) {
    const uint face = 3 * near(slot, own_cell() + point_at(i, 3) - 1) + axis;
    if (weight.at[face] > 0) sum += weight.at[face] * vec2(velocity.at[face], 1);
  }
  if (sum.y > 0) velocity.at[3 * own_index(slot) + axis] = sum.x / sum.y;
}

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const uint here = own_index(slot);
  const float own = surface_distance.at[here];
  vec4 row = vec4(0);
  vec3 lower_faces;
  [[unroll]] for (int side = 0; side < 6; ++side) {
    const float other = surface_distance.at[beside(slot, own_cell(), side)];
    const float open = open_fraction.at[3 * face_cell(slot, own_cell(), side) + side / 2];
    const float wet = min(own, other) < 0 && max(own, other) < buried ? open : 0;
    if (own < 0 && other >= 0) row.w += wet * ghost_factor(own, other);
    if (side % 2 == 1) continue;
    lower_faces[side / 2] = wet;
    row[side / 2] = max(own, other) < 0 ? wet : 0;
  }
  wet_fraction.at[here] = lower_faces;
  matrix.at[here] = row;

  uint empty = 0;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    if (lower_faces[axis] > 0 && weight.at[3 * here + axis] == 0) empty |= 1U << axis;
  }
  for (; empty != 0; empty &= empty - 1) fill_empty_face(slot, findLSB(empty));
}
