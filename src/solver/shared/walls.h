// The domain's walls, in cells from a block's corner. They need no ghost cells and no blocks outside the domain.
// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

struct Walls {
  ivec3 first_cell;
  ivec3 end_cell;
  ivec3 end_seed;
  vec3 low;
  vec3 high;
  /// The lower face of the last cell, and that cell's width, which a wall may cut.
  vec3 last_face;
  vec3 last_width;
};

inline Walls walls_around(ivec3 block, ivec3 cells, ivec3 seeds, vec3 last_width) {
  const ivec3 first = -block * block_side;
  const vec3 last_face = vec3(first + cells - 1);
  const Walls walls = {first,     first + cells, 2 * first + seeds, vec3(first), last_face + last_width,
                       last_face, last_width};
  return walls;
}

inline bool touches_walls(UPWELL_IN(Walls) walls) {
  return largest(walls.first_cell) >= 0 || smallest(walls.end_cell) <= block_side;
}

/// The nearest place where a particle may be.
inline vec3 confine(UPWELL_IN(Walls) walls, vec3 position) {
  return clamp(position, walls.low + wall_margin, walls.high - wall_margin);
}

/// The share of a cell that lies between the walls, on each axis.
inline vec3 width_of(UPWELL_IN(Walls) walls, ivec3 cell) { return clamp(walls.high - vec3(cell), 0.0F, 1.0F); }

/// −1 or 1 on each axis along which a cell ends at one wall.
inline vec3 toward_walls(UPWELL_IN(Walls) walls, ivec3 cell) {
  return vec3(equal(cell, walls.end_cell - 1)) - vec3(equal(cell, walls.first_cell));
}

/// The areas of a cell's faces.
inline vec3 areas_of(vec3 width) { return vec3(width.y * width.z, width.z * width.x, width.x * width.y); }

/// What a seed adds to the density of a cell, as each axis's factor, if no upper wall stands in its way.
inline vec3 lattice_weight(UPWELL_IN(Walls) walls, ivec3 seed, ivec3 cell) {
  const vec3 position = clamp(0.5F * vec3(seed) + 0.25F, walls.low + 0.5F, walls.last_face + 0.5F);
  return 0.5F * max(1.0F - abs(position - (vec3(cell) + 0.5F)), 0.0F) *
         vec3(greaterThanEqual(seed, 2 * walls.first_cell));
}

/// Row i holds the factors of the cell's seed i on each axis, counted from `first_seed_offset`.
struct SeedWeights {
  vec3 seeded[4];
  /// If the seed's liquid is spread over the part of its half cell that lies between the walls.
  vec3 spread[4];
};

inline SeedWeights seed_weights(UPWELL_IN(Walls) walls, ivec3 cell) {
  SeedWeights weights;
  for (int i = 0; i < 4; ++i) {
    const ivec3 seed = 2 * cell + (first_seed_offset + i);
    const vec3 weight = lattice_weight(walls, seed, cell);
    weights.seeded[i] = weight * vec3(lessThan(seed, walls.end_seed));
    weights.spread[i] = weight * clamp(2.0F * walls.high - vec3(seed), 0.0F, 1.0F);
  }
  return weights;
}

/// The axis of `up`, which is one step against gravity, or zero without any.
inline int axis_of(ivec3 up) { return up.x != 0 ? 0 : 1 + abs(up.z); }

/// From a cell's four slabs of seeds along that axis to `CellCut::layers`.
inline vec4 stack_layers(vec4 slabs, ivec3 up) {
  const vec4 rising = smallest(up) < 0 ? vec4(slabs.w, slabs.z, slabs.y, slabs.x) : slabs;
  return vec4(rising.x, rising.x + rising.y, rising.x + rising.y + rising.z, rising.x + rising.y + rising.z + rising.w);
}

/// A cell that no solid is near.
inline CellCut uncut_cell(UPWELL_IN(Walls) walls, ivec3 cell, ivec3 up) {
  const SeedWeights weights = seed_weights(walls, cell);
  const vec3 seeded = weights.seeded[0] + weights.seeded[1] + weights.seeded[2] + weights.seeded[3];
  const vec3 spread = weights.spread[0] + weights.spread[1] + weights.spread[2] + weights.spread[3];
  const int axis = axis_of(up);
  const vec4 slabs =
      vec4(weights.seeded[0][axis], weights.seeded[1][axis], weights.seeded[2][axis], weights.seeded[3][axis]);
  const vec3 width = width_of(walls, cell);
  const CellCut cut = {vec3(1),
                       stack_layers(slabs * areas_of(seeded)[axis], up),
                       vec2(spread.x * spread.y * spread.z),
                       vec3(width.x * width.y * width.z),
                       toward_walls(walls, cell) * areas_of(width),
                       solid_reach,
                       solid_reach,
                       -1,
                       -1,
                       vec3(0),
                       vec3(0),
                       0U};
  return cut;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
