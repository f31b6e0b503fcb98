// One workgroup folds the blocks' statistics, in the order of slots.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec4s partials;
};
#include "grid/group_sum.glsl"

void main() {
  float sum = 0;
  uint peak = 0;
  for (uint slot = 1 + thread; slot < control.levels[1].first_slot; slot += group_size) {
    if (blocks.at[slot].particles == 0) continue;
    sum += partials.at[slot].x;
    peak = max(peak, size_bits(partials.at[slot].y));
  }
  const float total = group_sum(vec4(sum)).x;
  const float largest_square = group_peak(peak);
  if (thread > 0) return;
  control.squared_speeds = is_finite(largest_square) ? total : largest_square;
  control.max_squared_speed = largest_square;
  control.peak_density = 0;
}
