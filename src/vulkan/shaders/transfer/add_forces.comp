#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec3s velocity;
  Vec3s solved_velocity;
};
#include "grid/grid.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot != 0) solved_velocity.at[own_index(slot)] = velocity.at[own_index(slot)] + control.step.kick;
}
