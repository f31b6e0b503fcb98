// How the inventory moves. In C++ this is part of a class. It needs `coarse_walls`, `cells_per_speed`, `is_passive`,
// `has_no_slip`, and these, for a cell from its block's corner: `stock_at`, `faces_at`, `transfer_at`, `limit_at`, and
// `velocity_near`, which mirrors in the walls.
// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

/// Whether there is a face on a cell's upper side.
bool is_open_above(ivec3 cell, int axis) { return 2 * cell[axis] + 2 < coarse_walls.end_cell[axis]; }

/// The volume that a full donor would send up through a cell's lower side.
float rate_at(ivec3 cell, int axis) {
  return particles_per_cell * (faces_at(cell).flow[axis] * cells_per_speed + faces_at(cell).drift[axis]);
}

/// The same, out through any side.
float outflow_at(ivec3 cell, int side) {
  const int axis = side / 2;
  if (side % 2 == 0) return max(-rate_at(cell, axis), 0.0F);
  return is_open_above(cell, axis) ? max(rate_at(cell + unit(axis), axis), 0.0F) : 0.0F;
}

/// The mean change of the grid's velocity in a cell.
vec3 kick_of(ivec3 cell) {
  vec3 area = faces_at(cell).area + 2.0F * faces_at(cell).middle_area;
  vec3 change = faces_at(cell).change + 2.0F * faces_at(cell).middle_change;
  UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
    if (!is_open_above(cell, axis)) continue;
    area[axis] += faces_at(cell + unit(axis)).area[axis];
    change[axis] += faces_at(cell + unit(axis)).change[axis];
  }
  if (is_merged(stock_at(cell).role)) area = 2.0F * areas_of(extent_of(coarse_walls, cell));
  return change / max(area, 1e-20F);
}

/// The share of its velocity that a cell keeps beside walls without slip, as its particles would.
vec3 kept_by_walls(ivec3 cell) {
  if (!has_no_slip) return vec3(1);
  const vec3 walls =
      vec3(equal(2 * cell, coarse_walls.first_cell)) + vec3(greaterThanEqual(4 * cell + 4, coarse_walls.end_seed));
  return areas_of(1.0F - walls * (no_slip_layer / 2) / max(extent_of(coarse_walls, cell), 2 * no_slip_layer));
}

/// What scales all that a cell of the passive inventory gives, to keep it within `donor_limit`.
float limit_of(ivec3 cell) {
  float outflow = 0;
  UPWELL_UNROLL for (int side = 0; side < 6; ++side) outflow += outflow_at(cell, side);
  const float most = donor_limit * room_in(coarse_walls, cell);
  return outflow > most ? most / outflow : 1.0F;
}

/// Column a is the velocity's change along axis a, over a fine cell.
mat3 slopes_at(ivec3 cell) {
  mat3 slopes = mat3(0);
  UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) slopes[axis] =
      (velocity_near(cell + unit(axis)) - velocity_near(cell - unit(axis))) / 4.0F;
  return slopes;
}

float whole_parts(float volume) { return trunc(volume * volume_parts) / volume_parts; }

/// A passive donor gives a share of whatever it has. Between owned cells all of the rate passes, so a full cell stays
/// full. It carries the velocity of the place where it is halfway through the substep, which is of second order.
vec4 transfer_across(ivec3 cell, int axis) {
  const float rate = rate_at(cell, axis);
  if (rate == 0) return vec4(0);
  const ivec3 donor = rate > 0 ? cell - unit(axis) : cell;
  if (is_passive) {
    const vec4 content = stock_at(donor).content;
    if (content.w == 0) return vec4(0);
    const float volume = whole_parts(content.w * rate / room_in(coarse_walls, donor) * limit_at(donor));
    return vec4(vec3(content) * (volume / content.w), volume);
  }
  if (!is_owned(stock_at(cell).role & stock_at(cell - unit(axis)).role)) return vec4(0);
  const vec3 velocity = velocity_near(donor);
  vec3 way = -0.5F * cells_per_speed * velocity;
  way[axis] = (rate > 0 ? 1.0F : -1.0F) - rate / (2 * particles_per_cell * faces_at(cell).area[axis]);
  return whole_parts(rate) * vec4(velocity + slopes_at(donor) * way, 1);
}

vec4 net_transfer(ivec3 cell) {
  vec4 net = vec4(0);
  UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
    net += transfer_at(cell, axis);
    if (is_open_above(cell, axis)) net -= transfer_at(cell + unit(axis), axis);
  }
  return net;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
