// The geometry of the inventory's cells, and the formulas that need no neighbour. `Walls` are those of a block's first
// fine block, so positions are in fine cells.
// NOLINTBEGIN(*-braced-init-list): GLSL has none.

inline bool is_owned(uint role) { return (role & role_owned) != 0U; }
inline bool is_merged(uint role) { return (role & role_merged) != 0U; }
inline bool has_particles(uint role) { return (role & (role_owned | role_shared)) != role_owned; }

inline uint released_id(uint count) { return first_released_id + count % first_released_id; }

/// The fine block that a cell lies in, numbered as the corners of a cube.
inline int octant_of(ivec3 cell) { return (cell.x >> 2) + 2 * (cell.y >> 2) + 4 * (cell.z >> 2); }

/// From a coarse cell's first fine cell to one of the four whose lower faces make up its middle plane.
inline ivec3 middle_face(int axis, int which) {
  return unit(axis) + (which & 1) * unit((axis + 1) % 3) + (which >> 1) * unit((axis + 2) % 3);
}

/// One of the four fine cells on a side of a coarse one, and the cell that stores the face between them.
inline ivec3 junction_cell(ivec3 cell, int side, int which) {
  return 2 * cell + middle_face(side / 2, which) + (3 * (side % 2) - 2) * unit(side / 2);
}
inline ivec3 junction_face(ivec3 cell, int side, int which) {
  return junction_cell(cell, side, which) + (1 - side % 2) * unit(side / 2);
}

/// With no time passing there is no telling, so nothing is taken and all is kept.
inline bool is_slow_enough(vec3 velocity, float cells_per_speed, bool owned) {
  const float pace = dot(abs(velocity), vec3(cells_per_speed / 2));
  return owned ? pace <= keeping_pace : cells_per_speed > 0 && pace <= taking_pace;
}

inline vec4 kicked(vec4 value, vec3 kick, vec3 kept) { return vec4((vec3(value) + kick) * kept, value.w); }
inline float stir_of(vec4 content) { return abs(content.x) + abs(content.y) + abs(content.z); }

inline bool is_in_tank(UPWELL_IN(Walls) walls, ivec3 cell) {
  return smallest(2 * cell - walls.first_cell) >= 0 && smallest(walls.end_cell - 2 * cell) > 0;
}

/// The fine cells that the walls leave of a coarse one, on each axis.
inline vec3 extent_of(UPWELL_IN(Walls) walls, ivec3 cell) { return clamp(walls.high - vec3(2 * cell), 0.0F, 2.0F); }

inline ivec3 seeds_in(UPWELL_IN(Walls) walls, ivec3 cell) { return clamp(walls.end_seed - 4 * cell, 0, 4); }

/// What it holds under water as that was seeded. A sliver along a wall holds nothing.
inline float capacity_of(UPWELL_IN(Walls) walls, ivec3 cell) {
  const ivec3 seeds = seeds_in(walls, cell);
  return float(seeds.x * seeds.y * seeds.z);
}

/// Its volume, in particles.
inline float room_in(UPWELL_IN(Walls) walls, ivec3 cell) {
  const vec3 extent = extent_of(walls, cell);
  return particles_per_cell * extent.x * extent.y * extent.z;
}

/// The nearest cell with a capacity.
inline ivec3 nearest_holder(UPWELL_IN(Walls) walls, ivec3 cell) {
  return max(min(cell, (walls.end_seed - 1) >> 2), walls.first_cell >> 1);
}

/// The signs with which a cell beyond a wall mirrors the velocity of that one.
inline vec3 mirror_signs(ivec3 cell, ivec3 holder) { return 1.0F - 2.0F * vec3(notEqual(cell, holder)); }

/// Where a merged cell's pressure stands, from its corner: at the mean of its fine cells' centres, by their widths.
inline vec3 centroid_of(UPWELL_IN(Walls) walls, ivec3 cell) {
  const vec3 extent = max(extent_of(walls, cell), 1.0F);
  return 1.5F - 1.0F / extent;
}

/// The weight of one of its fine cells in that mean.
inline float share_of_mean(UPWELL_IN(Walls) walls, ivec3 cell, int corner) {
  return corner_weight(cube_corner(corner), centroid_of(walls, cell) - 0.5F);
}

/// 1 is a full cell. What the walls take counts as filled.
inline float fill_of(UPWELL_IN(Walls) walls, ivec3 cell, float volume) {
  return 1 + (volume - capacity_of(walls, cell)) / coarse_particles;
}

/// An owned cell's velocity, and then the share of its capacity that it holds.
inline vec4 motion_of(vec4 content, float capacity) {
  return capacity > 0 ? vec4(vec3(content) / content.w, content.w / capacity) : vec4(0);
}

/// How a fine cell weighs its own coarse cell on each axis, and the one beyond its nearer side.
struct Blend {
  vec3 own;
  vec3 other;
};

/// As particles on the seed lattice would, so that there is no seam where both meet.
inline Blend lattice_blend(UPWELL_IN(Walls) walls, ivec3 fine) {
  const SeedWeights seeds = seed_weights(walls, fine);
  const vec3 upper = vec3(fine & 1);
  const Blend blend = {seeds.seeded[1] + seeds.seeded[2] + mix(seeds.seeded[3], seeds.seeded[0], upper),
                       mix(seeds.seeded[0], seeds.seeded[3], upper)};
  return blend;
}

/// Linear, for the cell's centre and for its lower faces.
inline Blend centre_blend() {
  const Blend blend = {vec3(0.75F), vec3(0.25F)};
  return blend;
}

inline Blend face_blend(ivec3 fine) {
  const Blend blend = {0.5F + 0.5F * vec3(fine & 1), 0.5F - 0.5F * vec3(fine & 1)};
  return blend;
}

/// Whether a cell holds enough to have a velocity.
inline bool has_mass(float liquid, float capacity) { return capacity > 0 ? 2 * liquid >= capacity : liquid > -1; }

/// Whether a cell that is wanted is owned, with these particles in it. One with a layer of them too many or too few
/// must wait, since spreading them over the cell would be a jump in density.
inline bool is_worth_owning(UPWELL_IN(Walls) walls, ivec3 cell, UPWELL_IN(Stock) stock, int particles) {
  const float liquid = stock.content.w + float(particles);
  const float capacity = capacity_of(walls, cell);
  const float room = room_in(walls, cell);
  const float misfit = abs(liquid - clamp(liquid, min(capacity, room), max(capacity, room)));
  return has_mass(liquid, capacity) && (is_owned(stock.role) || misfit <= taking_misfit);
}

/// How many of the particles in it a cell absorbs. Its `spill` is about to leave it.
inline int count_absorbed(UPWELL_IN(Walls) walls, ivec3 cell, UPWELL_IN(Stock) stock, int particles, float spill) {
  const float capacity = capacity_of(walls, cell);
  const float room = capacity + max(absorbed_surplus * capacity, 0.5F) - stock.content.w + spill;
  return is_worth_owning(walls, cell, stock, particles) ? clamp(int(floor(room)), 0, particles) : 0;
}

/// For a cell that is wanted but not owned, and has absorbed all but `strays`.
inline uint role_once_taken(UPWELL_IN(Walls) walls, ivec3 cell, UPWELL_IN(Stock) stock, int strays) {
  if (!is_worth_owning(walls, cell, stock, strays)) return stock.role;
  return stock.role | role_owned | (strays > 0 ? role_shared : 0U);
}

/// The lowest go first. In an owned cell those are the furthest downstream, which would otherwise drift on into the
/// interior. In a new one they are picked from all over, so that those that are left make no clump.
inline float absorption_rank(UPWELL_IN(Stock) stock, vec3 position, uint id) {
  return is_owned(stock.role) ? -dot(position, vec3(stock.content)) : float(id * 0x9E3779B9U >> 8);
}

/// The coarse cell around a position in a fine block, within the block of the inventory.
inline ivec3 coarse_cell_of(ivec3 block, vec3 position) {
  return (block & 1) * (block_side / 2) + (min(ivec3(position), block_side - 1) >> 1);
}

// NOLINTEND(*-braced-init-list)
