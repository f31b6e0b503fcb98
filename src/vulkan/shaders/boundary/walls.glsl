// The domain's walls, in cells from a block's corner, as `cpu::Walls`. Needs grid.glsl.

struct Walls {
  ivec3 first_cell;
  ivec3 end_cell;
  vec3 low;
  vec3 high;
  /// The lower face of the last cell.
  vec3 last_face;
};

Walls walls_of(ivec3 block) {
  const ivec3 first = -block * block_side;
  const ivec3 end = first + control.tank.cells;
  return Walls(first, end, vec3(first), vec3(end - 1) + control.tank.last_width, vec3(end - 1));
}

/// The nearest place where a particle may be.
vec3 confine(Walls walls, vec3 position) { return clamp(position, walls.low + wall_margin, walls.high - wall_margin); }

/// What a seed adds to the density of a cell, as each axis's factor, if no upper wall stands in its way.
vec3 lattice_weight(Walls walls, ivec3 seed, ivec3 cell) {
  const vec3 position = clamp(0.5 * vec3(seed) + 0.25, walls.low + 0.5, walls.last_face + 0.5);
  return 0.5 * max(1 - abs(position - (vec3(cell) + 0.5)), 0) * vec3(greaterThanEqual(seed, 2 * walls.first_cell));
}

vec3 seed_weight(Walls walls, ivec3 seed, ivec3 cell) {
  return lattice_weight(walls, seed, cell) * vec3(lessThan(seed, 2 * walls.first_cell + control.tank.seeds));
}

/// The same, if the seed's liquid is spread over the part of its half cell that lies between the walls.
vec3 spread_weight(Walls walls, ivec3 seed, ivec3 cell) {
  return lattice_weight(walls, seed, cell) * clamp(2 * walls.high - vec3(seed), 0, 1);
}
