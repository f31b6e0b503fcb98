// One workgroup chooses the direction z + β d that is conjugate to d, and the step α to the lowest point along it.
// Taking both from one set of sums saves two dispatches an iteration.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Vec4s partials;
};
#include "grid/group_sum.glsl"

void main() {
  vec4 part = vec4(0);
  for (uint slot = 1 + thread; slot < control.levels[1].first_slot; slot += group_size) part += partials.at[slot];
  const vec4 sums = group_sum(part);
  if (thread > 0) return;
  float beta = variant == conjugate_step && control.solve.curvature > 0 ? -sums.y / control.solve.curvature : 0;
  // If z lies almost along d, rounding is all that would be left of it.
  if (sums.x + beta * sums.y < 1e-4 * sums.x) beta = 0;
  const float curvature = sums.x + beta * sums.y;
  control.solve.alpha = variant == whole_step ? 1 : curvature > 0 ? (sums.z + beta * sums.w) / curvature : 0;
  control.solve.beta = beta;
  control.solve.curvature = curvature;
  control.solve.parity ^= 1;
}
