// A closed face loses the part of the velocity that crosses the solid's surface. Beside air it is left alone: spray
// must be free to leave a solid, and collision stops it from entering.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table solid_table;
  Samples solid_samples;
  Floats surface_distance;
  Floats weight;
  Floats extended;
  Floats new_velocity;
};
#include "grid/grid.glsl"
#include "grid/table.glsl"
#include "boundary/walls.glsl"
#include "boundary/solids.glsl"

/// Component `axis` on the face across `normal_axis`, from the four faces around it that particles reached.
float mean_across(uint slot, int normal_axis, int axis) {
  vec2 sum = vec2(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    const uint face = 3 * near(slot, own_cell() - (i & 1) * unit(normal_axis) + (i >> 1) * unit(axis)) + axis;
    if (weight.at[face] > 0) sum += vec2(extended.at[face], 1);
  }
  return sum.y > 0 ? sum.x / sum.y : 0;
}

bool slides(uint slot, uint samples, int axis) {
  if (samples == nowhere || solid_samples.at[samples].open_fraction[thread][axis] > 0) return false;
  const float wetter =
      min(surface_distance.at[own_index(slot)], surface_distance.at[near(slot, own_cell() - unit(axis))]);
  return weight.at[3 * own_index(slot) + axis] > 0 && (wetter < 0 || wetter == buried);
}

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const uint samples = solid_block(blocks.at[slot].at).samples;
  uint sliding = 0;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    new_velocity.at[3 * own_index(slot) + axis] = extended.at[3 * own_index(slot) + axis];
    if (slides(slot, samples, axis)) sliding |= 1U << axis;
  }
  for (; sliding != 0; sliding &= sliding - 1) {
    const int axis = findLSB(sliding);
    const SolidPoint centre = sampled_solid(samples, vec3(own_cell()) + 0.5 * vec3(1 - unit(axis)));
    if (centre.distance <= -closed_face_depth) continue;
    const vec3 normal = direction_of(centre.gradient);
    const float own = extended.at[3 * own_index(slot) + axis];
    float inward = normal[axis] * own;
    [[unroll]] for (int turn = 1; turn < 3; ++turn)
      inward += normal[(axis + turn) % 3] * mean_across(slot, axis, (axis + turn) % 3);
    new_velocity.at[3 * own_index(slot) + axis] = own - inward * normal[axis];
  }
}
