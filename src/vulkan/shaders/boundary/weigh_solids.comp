// Cuts a new block's faces, and weighs what its cells can hold, as `cpu::weigh_capacity` does.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints solid_list;
  Table solid_table;
  Samples solid_samples;
};
#include "grid/grid.glsl"
#include "grid/table.glsl"
#include "boundary/walls.glsl"

const int top = fill_levels - 1;
/// Each cell's density under each of the levels of `level_fills`. The last is its capacity.
shared float densities[tile_cells][fill_levels];

uint samples;

float seed_distance(ivec3 seed) {
  return solid_samples.at[samples].seeds[point_index(seed - first_seed_offset + 2, seed_side)];
}

/// From eight triangles that fan out from the face's centre.
float open_fraction(int axis, ivec3 cell) {
  const ivec2 rim[9] = {ivec2(0, 0), ivec2(1, 0), ivec2(2, 0), ivec2(2, 1), ivec2(2, 2),
                        ivec2(1, 2), ivec2(0, 2), ivec2(0, 1), ivec2(1, 1)};
  float found[9];
  [[unroll]] for (int i = 0; i < 9; ++i) {
    const ivec3 node = 2 * cell + rim[i].x * unit((axis + 1) % 3) + rim[i].y * unit((axis + 2) % 3);
    found[i] = solid_samples.at[samples].nodes[point_index(node, node_side)];
  }
  float open = 0;
  [[unroll]] for (int i = 0; i < 8; ++i)
    open += positive_fraction(found[8], found[i], found[(i + 1) % 8]) / 8;
  return open < least_open_fraction ? 0 : open > 1 - least_open_fraction ? 1 : open;
}

void weigh_cell(Walls walls, ivec3 up, uint index) {
  const ivec3 cell = tile_cell(index);
  vec4 layers = vec4(0);
  [[dont_unroll]] for (int i = 0; i < 64; ++i) {
    const ivec3 seed = 2 * cell + first_seed_offset + point_at(i, 4);
    const vec3 weights = seed_weight(walls, seed, cell);
    const int height = largest(up * point_at(i, 4) + 3 * max(-up, 0));
    if (seed_distance(seed) > 0)
      layers += vec4(equal(ivec4(height), ivec4(0, 1, 2, 3))) * (weights.x * weights.y * weights.z);
  }
  densities[index][0] = 0;
  [[unroll]] for (int level = 1; level <= top; ++level)
    densities[index][level] = densities[index][level - 1] + layers[level - 1];
}

float weigh_spread(Walls walls, ivec3 cell) {
  float density = 0;
  [[dont_unroll]] for (int i = 0; i < 64; ++i) {
    const ivec3 seed = 2 * cell + first_seed_offset + point_at(i, 4);
    const vec3 weights = spread_weight(walls, seed, cell);
    density += clamp(0.5 + 2 * seed_distance(seed), 0, 1) * weights.x * weights.y * weights.z;
  }
  return density;
}

/// What a cell holds under a level, with its share of the neighbours that are more open than itself.
float pooled(ivec3 cell, ivec3 up, int level, bool full) {
  float sum = densities[tile_index(cell)][level];
  [[dont_unroll]] for (int side = 0; side < 6; ++side) {
    const uint other = tile_index(cell + step_to(side));
    const ivec3 rise = step_to(side) * up;
    const int its_level = full ? top : clamp(level - 2 * (rise.x + rise.y + rise.z), 0, top);
    sum += max(densities[other][top] - densities[tile_index(cell)][top], 0) * densities[other][its_level];
  }
  return sum;
}

void main() {
  if (group_index() >= control.launches[launch_unsampled].count) return;
  const uint entry = solid_list.at[control.first_unsampled + group_index()];
  samples = solid_table.at[entry].slot - 1;
  if (samples == nowhere) return;
  const Walls walls = walls_of(key_block(entry_key(solid_table, entry)));
  const ivec3 up = control.tank.against_gravity;
  for (uint i = thread; i < tile_cells; i += group_size) weigh_cell(walls, up, i);
  barrier();

  const ivec3 cell = own_cell();
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
    solid_samples.at[samples].open_fraction[thread][axis] = open_fraction(axis, cell);
  solid_samples.at[samples].capacity[thread] = densities[tile_index(cell)][top];
  solid_samples.at[samples].spread_capacity[thread] = weigh_spread(walls, cell);
  const float room = pooled(cell, up, top, true);
  [[unroll]] for (int level = 0; level <= top; ++level) {
    solid_samples.at[samples].level_shares[level][thread] =
        up == ivec3(0) || room == 0 ? level_fills[level] : pooled(cell, up, level, false) / room;
  }
}
