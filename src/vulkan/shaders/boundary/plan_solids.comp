// Sizes the launches over the blocks that have been asked for since the last time.
#version 460
#include "common.glsl"

ARGUMENTS { Control control; };
#include "grid/launches.glsl"

void main() {
  if (thread > 0) return;
  const uint count = control.solid_blocks - control.sampled_blocks;
  control.first_unsampled = control.sampled_blocks;
  control.sampled_blocks = control.solid_blocks;
  control.earlier_samples = control.solid_samples;
  set_launch(launch_unsampled, count, 1);
  set_launch(launch_samples, count, groups_for(node_count + seed_count));
}
