// What walls and solids leave of each cell and face, and how far the cell's density is from rest.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table solid_table;
  Samples solid_samples;
  Floats density;
  Vec3s open_fraction;
  Floats capacity;
  Floats excess;
};
#include "grid/grid.glsl"
#include "grid/table.glsl"
#include "boundary/walls.glsl"
#include "boundary/solids.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const ivec3 cell = own_cell();
  const Walls walls = walls_of(blocks.at[slot].at);
  const vec3 width = clamp(walls.high - vec3(cell), 0, 1);
  vec3 open = width.yzx * width.zxy * vec3(greaterThan(cell, walls.first_cell)) * vec3(lessThan(cell, walls.end_cell));

  vec3 seeded = vec3(0);
  vec3 spread = vec3(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    seeded += seed_weight(walls, 2 * cell + first_seed_offset + i, cell);
    spread += spread_weight(walls, 2 * cell + first_seed_offset + i, cell);
  }
  vec2 rest = vec2(seeded.x * seeded.y * seeded.z, spread.x * spread.y * spread.z);
  const uint samples = solid_block(blocks.at[slot].at).samples;
  if (samples != nowhere) {
    open *= solid_samples.at[samples].open_fraction[thread];
    rest = vec2(solid_samples.at[samples].capacity[thread], solid_samples.at[samples].spread_capacity[thread]);
  }

  const uint here = own_index(slot);
  open_fraction.at[here] = open;
  capacity.at[here] = rest.x;
  // Seeded liquid is at rest at the one density and stirred liquid at the other, so anything between is no error.
  excess.at[here] = density.at[here] - clamp(density.at[here], min(rest.x, rest.y), max(rest.x, rest.y));
}
