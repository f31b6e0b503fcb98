// The four products that choose the next step. z is what the preconditioner made of the residual r, and d is the last
// direction.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints active_slots;
  Vec4s matrix;
  Floats estimate;
  Floats rhs;
  Floats directions;
  Vec4s partials;
};
#include "grid/grid.glsl"
#include "grid/group_sum.glsl"
#include "pressure/operator.glsl"
#include "pressure/sweep.glsl"

void main() {
  const uint slot = active_slot(active_slots, 0);
  if (slot == 0) return;
  const Stencil row = stencil_at(slot, own_cell());
  float others[6];
  [[unroll]] for (int side = 0; side < 6; ++side)
    others[side] = estimate.at[row.others[side]];
  const float z = estimate.at[row.centre];
  const float d = directions.at[row.centre + control.solve.parity * control.capacities.solved_slots * group_size];
  const vec2 both = vec2(z, d);
  // z · A z, d · A z, r · z and r · d.
  const vec4 sums = group_sum(vec4(both * apply_operator(z, others, row.faces, row.air), both * rhs.at[row.centre]));
  if (thread == 0) partials.at[slot] = sums;
}
