// What follows from a cell's cut: where the surface is beside a solid, and what the liquid presses on.

/// Beside a wall or solid, the seed lattice holds up to a quarter cell more or less than there is room for. Seeded
/// liquid is at rest at the one density and stirred liquid at the other, so anything between them is no error.
/// Holding stirred liquid to the lattice would pump up sloshing.
inline float excess_of(float density, UPWELL_IN(CellCut) cut) {
  return density - clamp(density, min(cut.layers.w, cut.rest.x), max(cut.layers.w, cut.rest.y));
}

inline vec3 face_centre(ivec3 cell, int axis) { return vec3(cell) + 0.5F * vec3(1 - unit(axis)); }

/// Whether a cell's surface is found by `surface_beside_solid`.
inline bool is_beside_solid(UPWELL_IN(CellCut) cut) {
  return cut.owner >= 0 && (cut.layers.w < 0.9999F || (cut.sight & sight_crossed) != 0U || cut.layers.w > 1.0001F);
}

/// A cell that is partly solid holds few particles, so it pools them with the neighbours that are more open.
struct Pool {
  float capacity;
  float liquid;
  float room;
  /// What it would hold under the first of the levels of `level_fills`, and under the others.
  float bottom;
  vec4 layers;
};

inline Pool start_pool(float density, vec4 layers) {
  const Pool pool = {layers.w, density, layers.w, 0, layers};
  return pool;
}

/// `rise` is 1 for the neighbour above, and −1 for the one below.
inline void add_to_pool(UPWELL_INOUT(Pool) pool, float density, vec4 layers, int rise) {
  const float share = max(min(layers.w, 1.0F) - pool.capacity, 0.0F);
  pool.liquid += share * density;
  pool.room += share * layers.w;
  if (rise == 0) pool.layers += share * layers;
  if (rise > 0) pool.layers += share * vec4(0, 0, layers.x, layers.y);
  if (rise < 0) pool.layers += share * vec4(layers.z, layers.w, layers.w, layers.w);
  if (rise < 0) pool.bottom += share * layers.y;
}

/// A sloping solid takes more from the bottom of a cell than from its top, or less, so the share of the cell that is
/// full misplaces the surface, and still water would run along every shore. This finds the level that gives that
/// share, and takes the fill that an open cell has under that level.
inline float surface_beside_solid(UPWELL_IN(Pool) pool, bool weightless) {
  if (pool.room < least_support) return buried;
  const float share = pool.liquid / pool.room;
  const vec4 below = vec4(pool.bottom, pool.layers.x, pool.layers.y, pool.layers.z) / pool.room;
  const vec4 filled = clamp((share - below) / max(pool.layers / pool.room - below, 1e-3F), 0.0F, 1.0F);
  float fill = weightless ? min(share, 1.0F) : 0;
  for (int level = 1; level < fill_levels && !weightless; ++level) {
    fill += filled[level - 1] * (level_fills[level] - level_fills[level - 1]);
  }
  return surface_fill - min(max(fill, (share - 1) * dry_gain + 1), share * wet_gain);
}

/// Where a flow stretches, particles thin out. A cell that they leave less than half full deep in the liquid must not
/// become air, or the liquid would fall into it. `around` sums the density and the capacity of its six neighbours.
inline float without_void(float distance, float density, vec2 around) {
  const bool thinned = distance >= 0 && distance != buried && density > 0;
  const bool enclosed = around.y > least_enclosure && around.x > enclosing_fill * around.y;
  return thinned && enclosed ? enclosing_fill - min(around.x / around.y, 1.0F) : distance;
}

/// For the curvature: the liquid in a cell, and the share of it that is solid.
inline vec2 liquid_and_solid(float surface_distance, float capacity) {
  const float room = surface_distance == buried ? 0 : min(capacity, 1.0F);
  return vec2(room * clamp(surface_fill - surface_distance, 0.0F, 1.0F), 1 - room);  // NOLINT(*-init-list)
}

/// In cells: a quarter of the way that a ripple goes in a substep, or that tension draws a thick liquid.
inline float stray_stride(float tension, float viscosity, float cells_per_speed) {
  const float ripple = sqrt(tension * cells_per_speed);
  return 0.25F * ripple * min(ripple / max(viscosity, 1e-20F), 1.0F);
}

/// Of the solids in a cell whose lower and upper faces are this open.
inline vec3 solid_area(UPWELL_IN(CellCut) cut, vec3 lower, vec3 upper) { return lower - upper - cut.wall_area; }

/// One of the `most_contacts` of a liquid cell, whose lower and upper faces have these wet fractions. Together they
/// close the cell exactly, so a solid that carries its liquid along stirs none of it.
inline Contact contact_of(UPWELL_IN(CellCut) cut, vec3 lower, vec3 upper, int which, int domain) {
  const vec3 area = lower - upper;
  const vec3 reach = cut.depth - (lower + upper) / 2.0F;
  const vec3 wall_reach = abs(cut.wall_area) / 2.0F;
  Contact contact = {domain, cut.wall_area, wall_reach};
  if (cut.owner < 0) {
    contact.area = area;
    contact.reach = reach;
  }
  if (which == 0) {
    contact.owner = cut.owner;
    contact.area = area - cut.wall_area - cut.second_area;
    contact.reach = reach - wall_reach - cut.second_reach;
  } else if (which == 1) {
    contact.owner = cut.second;
    contact.area = cut.second_area;
    contact.reach = cut.second_reach;
  }
  if (contact.area == vec3(0) && contact.reach == vec3(0)) contact.owner = -1;
  return contact;
}

/// Over a body's contacts, each component sums to the volume between its wet sides across that axis. A level one thus
/// gives what the body displaces, whether or not its top and its bottom are wet.
inline vec3 span_of(UPWELL_IN(Contact) contact, vec3 arm) { return -(contact.area * arm + contact.reach); }

/// A body's change in velocity and spin.
inline Wrench respond(UPWELL_IN(Mobility) mobility, UPWELL_IN(Wrench) impulse) {
  Wrench change = {vec3(0), vec3(0)};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      change.linear[row] +=
          mobility.at[row][column] * impulse.linear[column] + mobility.at[row][column + 3] * impulse.angular[column];
      change.angular[row] += mobility.at[row + 3][column] * impulse.linear[column] +
                             mobility.at[row + 3][column + 3] * impulse.angular[column];
    }
  }
  return change;
}

inline float work_of(UPWELL_IN(Wrench) a, UPWELL_IN(Wrench) b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

inline Wrench wrench_of(vec3 force, vec3 arm) {
  const Wrench wrench = {force, cross(arm, force)};
  return wrench;
}

inline Wrench scaled(UPWELL_IN(Wrench) wrench, float factor) {
  const Wrench product = {factor * wrench.linear, factor * wrench.angular};
  return product;
}

inline Wrench sum_of(UPWELL_IN(Wrench) a, UPWELL_IN(Wrench) b) {
  const Wrench sum = {a.linear + b.linear, a.angular + b.angular};
  return sum;
}

/// The flow out of a cell that follows a solid's surface, in m/s through one whole face.
inline float outflow_to(UPWELL_IN(PlacedShape) solid, UPWELL_IN(Contact) contact, vec3 arm) {
  return dot(contact.area, solid.velocity + cross(solid.spin, arm));
}
