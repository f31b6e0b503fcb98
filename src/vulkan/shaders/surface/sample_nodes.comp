// Interpolates the cells' levels at the nodes, and makes each wet node a set of its own.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Shapes shapes;
  Cuts cuts;
  Floats cell_levels;
  Floats levels;
  Uints labels;
  int side;
  uint node_total;
  ivec3 end;
};
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "boundary/shapes.glsl"
#include "surface/nodes.glsl"

/// The grid has nothing for the mesher's slots of merged cells.
uint stored(uint index) { return index < control.levels[1].first_slot * group_size ? index : 0; }
uint sight_of(ivec3 cell) { return cuts.at[stored(near(node_slot(item_index()), cell))].sight; }
#include "solver/shared/sight.h"

float sample_level(uint slot, ivec3 node) {
  if (slot == 0 || blocks.at[slot].level < 0) return level_in_air;
  if (in_wall(slot, node, end)) return level_in_wall;
  if (slot >= control.levels[1].first_slot) return -level_in_air;
  const vec3 position = (vec3(node) + 0.5) * spacing();
  look_from(blocks.at[slot].at, at_end);
  bool blocked = has_solids && cuts.at[near(slot, ivec3(position))].distance < 1;
  if (blocked) blocked = solid_at(position).distance <= 0;
  if (blocked) return level_in_solid;
  // Sampling stops at the outermost cell centres, which mirrors the liquid in the walls. Buried cells have no say.

  const vec3 from_centre = clamp(position - 0.5, home_walls.low, home_walls.last_face);
  const vec3 base = floor(from_centre);
  const uint seen = corners_for_node(position);
  vec2 sum = vec2(0);
  [[dont_unroll]] for (int i = 0; i < 8; ++i) {
    const float level = cell_levels.at[near(slot, ivec3(base) + cube_corner(i))];
    if (level != level_in_solid && (seen >> i & 1) != 0)
      sum += corner_weight(cube_corner(i), from_centre - base) * vec2(level, 1);
  }
  return sum.y > 0 ? sum.x / sum.y : level_in_solid;
}

void main() {
  const uint index = item_index();
  if (index >= node_total) return;
  const float level = levels.at[index] = sample_level(node_slot(index), node_at(index));
  labels.at[index] = level > 0 ? index : 0;
}
