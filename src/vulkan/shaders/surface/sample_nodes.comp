// Interpolates the cells' levels at the nodes, and makes each wet node a set of its own.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table solid_table;
  Samples solid_samples;
  Floats cell_levels;
  Floats levels;
  Uints labels;
  int side;
  uint node_total;
  ivec3 end;
};
#include "grid/grid.glsl"
#include "grid/table.glsl"
#include "boundary/walls.glsl"
#include "boundary/solids.glsl"
#include "surface/nodes.glsl"

float sample_level(uint slot, ivec3 node) {
  if (slot == 0) return level_in_air;
  if (in_wall(slot, node, end)) return level_in_wall;
  const vec3 position = (vec3(node) + 0.5) * spacing();
  const uint samples = solid_block(blocks.at[slot].at).samples;
  if (samples != nowhere && sampled_solid(samples, position).distance <= 0) return level_in_solid;
  // Sampling stops at the outermost cell centres, which mirrors the liquid in the walls. Buried cells have no say.
  const Walls walls = walls_of(blocks.at[slot].at);
  const vec3 from_centre = clamp(position - 0.5, walls.low, walls.last_face);
  const vec3 base = floor(from_centre);
  vec2 sum = vec2(0);
  [[dont_unroll]] for (int i = 0; i < 8; ++i) {
    const float level = cell_levels.at[near(slot, ivec3(base) + cube_corner(i))];
    if (level != level_in_solid) sum += corner_weight(cube_corner(i), from_centre - base) * vec2(level, 1);
  }
  return sum.y > 0 ? sum.x / sum.y : level_in_solid;
}

void main() {
  const uint index = item_index();
  if (index >= node_total) return;
  const float level = levels.at[index] = sample_level(node_slot(index), node_at(index));
  labels.at[index] = level > 0 ? index : 0;
}
