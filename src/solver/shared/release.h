// How owned cells turn into particles. It needs what transport.h does.
// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

struct Release {
  /// The cell's next role, but for `role_merged`.
  uint role;
  int count;
  /// What has left through its shores in this substep, as a rate.
  float spill;
};

/// What flowed out through a side that has particles beyond it. It is still in the cell's volume.
float spill_at(ivec3 cell, uint marks, int side) {
  return (marks >> side & 1U) != 0U && cells_per_speed > 0 ? outflow_at(cell, side) : 0.0F;
}

float spill_of(ivec3 cell, uint marks) {
  float spill = 0;
  UPWELL_UNROLL for (int side = 0; side < 6; ++side) spill += spill_at(cell, marks, side);
  return spill;
}

/// For a cell that has absorbed what it could, which left `strays` particles in it. One that is given up absorbs too:
/// its seeds would otherwise lie on top of the particles that have just come in.
Release plan_release(ivec3 cell, uint marks, int strays) {
  const Stock stock = stock_at(cell);
  const float capacity = capacity_of(coarse_walls, cell);
  const float volume = stock.content.w;
  Release plan = {stock.role >> role_turns << role_turns, 0, spill_of(cell, marks)};
  if (!is_owned(stock.role)) return plan;
  if ((marks & mark_wanted) == 0U || !is_worth_owning(coarse_walls, cell, stock, strays)) {
    plan.count = max(int(floor(volume + 0.5F)), 0);
    return plan;
  }
  // It spills also while it waits for the particles that are to replace that.
  const float surplus = volume - capacity + (plan.spill > 0 ? 0.5F : 1 - most_surplus * coarse_particles);
  plan.count = max(int(floor(max(surplus, min(plan.spill, volume - 0.6F * capacity)))), 0);
  const bool shares = strays > 0 || (plan.count > 0 && plan.spill == 0);
  plan.role = (plan.role + (uint(plan.count) << role_turns)) | role_owned | (shares ? role_shared : 0U);
  return plan;
}

/// Points of the unit cube in four dimensions, of which any run is evenly spread.
vec4 spread_point(uint turn) {
  return vec4(float(turn * 0xC13FA9A9U >> 8), float(turn * 0x91E10DA5U >> 8), float(turn * 0x6A09E667U >> 8),
              float(turn * 0x9E3779B9U >> 8)) /
         16777216.0F;
}

/// From the cell's corner. A cell that is given up becomes its seeds; a spill fills the gap that opens beyond the shore
/// as the particles there move off.
vec3 released_place(ivec3 cell, uint marks, Release plan, int k) {
  const ivec3 seeds = seeds_in(coarse_walls, cell);
  const int places = seeds.x * seeds.y * seeds.z;
  if (!is_owned(plan.role) && k < places) {
    // This stride shares no factor with any capacity, and spreads the seeds that are left out.
    const int seed = 37 * k % places;
    return 0.25F + 0.5F * vec3(seed % seeds.x, seed / seeds.x % seeds.y, seed / (seeds.x * seeds.y));
  }
  const vec4 point = spread_point((plan.role >> role_turns) - uint(k));
  const vec3 extent = extent_of(coarse_walls, cell);
  vec3 place = mix(vec3(0.01F), vec3(0.99F), vec3(point)) * extent;
  float before = point.w * plan.spill;
  for (int side = 0; side < 6 && plan.spill > 0; ++side) {
    const float spill = spill_at(cell, marks, side);
    before -= spill;
    if (spill == 0 || before > 0) continue;
    const int axis = side / 2;
    const float gap = clamp(point.z * spill / (particles_per_cell * areas_of(extent)[axis]), 0.01F, 1.9F);
    place[axis] = side % 2 == 0 ? -gap : 2 + gap;
    place[(axis + 1) % 3] = mix(0.01F, 0.99F, point.x) * extent[(axis + 1) % 3];
    place[(axis + 2) % 3] = mix(0.01F, 0.99F, point.y) * extent[(axis + 2) % 3];
    break;
  }
  return confine(coarse_walls, vec3(2 * cell) + place) - vec3(2 * cell);
}

/// The velocity in the middle of what the cell releases from.
vec3 released_velocity(ivec3 cell) {
  const vec4 content = stock_at(cell).content;
  const float capacity = capacity_of(coarse_walls, cell);
  return capacity > 0 && has_mass(content.w, capacity) ? vec3(content) / content.w : velocity_near(cell);
}

/// From there to a place. A spill has the velocity of the shore, since all that it came with has moved on as well.
vec3 released_offset(ivec3 cell, vec3 place) {
  return clamp(place, 0.0F, 2.0F) - vec3(seeds_in(coarse_walls, cell)) / 4.0F;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
