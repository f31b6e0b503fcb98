// Merged cells in the pressure solve, and what they say of the fine cells that they stand for. In C++ this is part of a
// class. It needs `coarse_walls` and `stock_at`.
// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

/// The area of a cell's lower side, or 0 on a wall.
float lower_area(ivec3 cell, int axis) {
  return 2 * cell[axis] > coarse_walls.first_cell[axis] ? areas_of(extent_of(coarse_walls, cell))[axis] : 0.0F;
}

vec3 lower_centre(ivec3 cell, int axis) {
  return vec3(2 * cell) + vec3(1 - unit(axis)) * extent_of(coarse_walls, cell) / 2.0F;
}

/// The coupling across the lower side of a merged cell, if the one below is merged too.
float merged_coupling(ivec3 cell, int axis) {
  if (!is_merged(stock_at(cell).role & stock_at(cell - unit(axis)).role)) return 0.0F;
  return lower_area(cell, axis) / (1 + centroid_of(coarse_walls, cell)[axis]);
}

/// Whether a merged cell has fine cells on a side. The four faces of such a junction share one gradient, from the mean
/// of those cells (Losasso, Fedkiw and Osher 2006). That is symmetric, and exact for the pressure of still water.
bool is_junction(ivec3 cell, int side) {
  return is_in_tank(coarse_walls, cell + step_to(side)) && !is_merged(stock_at(cell + step_to(side)).role);
}

/// A junction's gradient is this times the sum of its faces' areas times the rise to their cells.
float junction_factor(ivec3 cell, int side) {
  return 1 / (areas_of(extent_of(coarse_walls, cell))[side / 2] * (0.5F + centroid_of(coarse_walls, cell)[side / 2]));
}

/// What a merged cell gives to the domain's walls, as with a `Contact`. `corner` is its block's, in the tank.
Wrench wall_impulse(ivec3 cell, vec3 corner, float solution, vec3 kick) {
  const vec3 low = vec3(equal(2 * cell, coarse_walls.first_cell));
  const vec3 high = vec3(greaterThanEqual(2 * cell + 2, coarse_walls.end_cell));
  const vec3 extent = extent_of(coarse_walls, cell);
  const vec3 middle = centroid_of(coarse_walls, cell);
  const vec3 push = solution * (high - low) + kick * (low * middle + high * (extent - middle));
  return wrench_of(push * areas_of(extent), corner + vec3(2 * cell) + middle);
}

vec4 state_of(ivec3 cell) {
  const Stock stock = stock_at(cell);
  return vec4(vec3(stock.content) / stock.content.w, stock.pressure);
}

/// The velocity and then the pressure at a point in or beside an owned cell, continued linearly from that.
vec4 state_near(ivec3 owned, vec3 point) {
  const ivec3 cell = nearest_holder(coarse_walls, owned);
  if (!is_owned(stock_at(cell).role)) return vec4(0);
  const vec3 middle = vec3(2 * cell) + centroid_of(coarse_walls, cell);
  vec4 state = state_of(cell);
  UPWELL_LOOP for (int axis = 0; axis < 3; ++axis) {
    vec4 rise = vec4(0);
    float run = 0;
    UPWELL_LOOP for (int way = -1; way <= 1; way += 2) {
      ivec3 other = nearest_holder(coarse_walls, cell + way * unit(axis));
      if (!is_owned(stock_at(other).role)) other = cell;
      rise += float(way) * state_of(other);
      run += float(way) * (float(2 * other[axis]) + centroid_of(coarse_walls, other)[axis]);
    }
    if (run > 0) state += (point[axis] - middle[axis]) / run * rise;
  }
  return state;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
