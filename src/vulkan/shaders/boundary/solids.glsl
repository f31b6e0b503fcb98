// The sampled solids, as `cpu::SolidCursor` reads them. Needs the arguments `solid_table` and `solid_samples`,
// table.glsl and walls.glsl.

struct SolidBlock {
  /// Into `solid_samples`, or `nowhere` where solids are too far off to touch the block's cells.
  uint samples;
  float clearance;
};

/// Set once a block is asked for that has not been sampled. That cannot happen within one block of the grid.
bool solids_missed = false;
ivec3 missed_block;

SolidBlock solid_block(ivec3 block) {
  if (control.shape_count == 0) return SolidBlock(nowhere, endless);
  const uint entry = find_block(solid_table, control.capacities.solid_mask, block, 0);
  if (entry != nowhere) {
    const SolidBlock found = SolidBlock(solid_table.at[entry].slot - 1, solid_table.at[entry].clearance);
    if (found.samples != nowhere || found.clearance > 0) return found;
  }
  if (!solids_missed) missed_block = block;
  solids_missed = true;
  return SolidBlock(nowhere, endless);
}

struct SolidPoint {
  float distance;
  vec3 gradient;
};

/// Interpolates at a position in the block.
SolidPoint sampled_solid(uint samples, vec3 position) {
  const ivec3 base = clamp(ivec3(2 * position), 0, node_side - 2);
  const vec3 f = 2 * position - vec3(base);
  // Each holds the four rows at (y, z) = 00, 10, 01 and 11.
  vec4 value;
  vec4 slope;
  [[unroll]] for (int row = 0; row < 4; ++row) {
    const uint first = point_index(base + cube_corner(2 * row), node_side);
    value[row] = solid_samples.at[samples].nodes[first];
    slope[row] = solid_samples.at[samples].nodes[first + 1] - value[row];
  }
  value += f.x * slope;
  const vec2 planes = mix(value.xz, value.yw, f.y);
  const vec2 along_x = mix(slope.xz, slope.yw, f.y);
  const vec2 along_y = value.yw - value.xz;
  return SolidPoint(mix(planes.x, planes.y, f.z),
                    2 * vec3(mix(along_x.x, along_x.y, f.z), mix(along_y.x, along_y.y, f.z), planes.y - planes.x));
}

/// At a position from the corner of `home`. Far from solids the distance is a lower bound, and the gradient is zero.
SolidPoint solid_at(ivec3 home, vec3 position) {
  const vec3 inside = confine(walls_of(home), position);
  const ivec3 offset = ivec3(floor(inside)) >> 3;
  const SolidBlock found = solid_block(home + offset);
  if (found.samples == nowhere) return SolidPoint(found.clearance, vec3(0));
  return sampled_solid(found.samples, inside - vec3(offset * block_side));
}
