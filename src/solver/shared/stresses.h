// Weighs a cell's viscous stresses. Needs stress_records.h and shapes.h; and `mass_at`, `distance_at` and `sight_of`,
// for the cells up to one beyond the block. The weights are for a viscosity of 1.

// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

/// The mean fill of the cells from `cell` − `first` − `second` up to `cell`.
float mean_fill(ivec3 cell, ivec3 first, ivec3 second) {
  const vec2 sum = viscous_fill(distance_at(cell)) + viscous_fill(distance_at(cell - first)) +
                   viscous_fill(distance_at(cell - second)) + viscous_fill(distance_at(cell - first - second));
  return sum.x / max(sum.y, 1.0F);
}

/// Of the stress between a cell's face across `axis` and the one before it along `along`.
float link_weight(ivec3 cell, int axis, int along) {
  const ivec3 before = cell - unit(along);
  if (mass_at(cell, axis) == 0 || mass_at(before, axis) == 0) return 0;
  if (along == axis) return 2 * viscous_fill(distance_at(before)).x;
  if (mass_at(cell, along) == 0 || mass_at(cell - unit(axis), along) == 0) return 0;
  return mean_fill(cell, unit(axis), unit(along));
}

/// The spring that puts a boundary `gap` away from a face, where the next face toward it along an axis is `slope`
/// nearer. That face is held too, so a link to it does a part of the work.
float spring_toward(ivec3 cell, int axis, int along, float gap, float slope, float fill) {
  if (slope == 0 || gap > abs(slope)) return 0;
  const float link = link_weight(slope > 0 ? cell : cell + unit(along), axis, along);
  return max((along == axis ? 2.0F : 1.0F) * fill * abs(slope) / max(gap, nearest_grip) - link, 0.0F);
}

/// With slip, a wall only resists liquid that comes up against it, and spray is free to leave.
float wall_spring(ivec3 cell, int axis, float fill, bool no_slip) {
  const vec3 centre = face_centre(cell, axis);
  float spring = 0;
  UPWELL_LOOP for (int side = 0; side < 6; ++side) {
    const int along = side / 2;
    const float gap = side % 2 == 0 ? centre[along] - home_walls.low[along] : home_walls.high[along] - centre[along];
    if (gap <= 1 && (no_slip || (along == axis && distance_at(side % 2 == 0 ? cell - unit(axis) : cell) < 0)))
      spring += spring_toward(cell, axis, along, gap, side % 2 == 0 ? 1.0F : -1.0F, fill);
  }
  return spring;
}

/// A thin wall stands on the faces that it closes.
float solid_spring(ivec3 cell, int axis, float fill) {
  const NearestSolid solid = solid_at(face_centre(cell, axis));
  const vec3 normal = direction_of(solid.gradient);
  vec2 springs = vec2(0);
  UPWELL_LOOP for (int along = 0; along < 3; ++along) {
    springs.x += spring_toward(cell, axis, along, solid.distance, normal[along], fill);
    const uint lower = sight_of(along == axis ? cell - unit(axis) : cell) >> 2 * along & 1U;
    springs.y += 2 * fill * float(lower + (sight_of(cell) >> (2 * along + 1) & 1U));
  }
  return max(springs.x, springs.y);
}

/// Fills in the grips of a cell at a wall or a solid. `lower` and `upper` are the wet fractions of its faces.
void grip_boundaries(ivec3 cell, UPWELL_IN(CellCut) cut, vec3 lower, vec3 upper, int domain, bool no_slip,
                     UPWELL_INOUT(StressWeights) weights) {
  const vec3 centre = vec3(cell) + 0.5F;
  const vec3 wall_area = contact_of(cut, lower, upper, most_contacts - 1, domain).area;
  Grip solid = {cut.owner, vec3(0), lower - upper - wall_area, vec3(0)};
  Grip wall = {domain, vec3(0), wall_area, vec3(home_cell) + centre};
  if (cut.owner >= 0) solid.arm = arm_of(cut.owner, centre);
  UPWELL_LOOP for (int axis = 0; axis < 3; ++axis) {
    if (mass_at(cell, axis) == 0) continue;
    const float fill = mean_fill(cell, unit(axis), ivec3(0));
    wall.springs += vec3(unit(axis)) * wall_spring(cell, axis, fill, no_slip);
    if (cut.owner >= 0 && is(cut.owner, shape_no_slip))
      solid.springs += vec3(unit(axis)) * solid_spring(cell, axis, fill);
  }
  weights.grips[0] = solid;
  weights.grips[1] = wall;
}

/// Whether a wall is near enough to grip any of its faces.
bool is_gripped_by_wall(ivec3 cell) {
  return smallest(cell - home_walls.first_cell) < 2 || smallest(home_walls.end_cell - cell) <= 2;
}

/// With no grips.
StressWeights weigh_stresses(ivec3 cell, UPWELL_IN(Hold) hold, bool with_free_bodies) {
  StressWeights weights;
  weights.grips[0] = weights.grips[1] = no_grip();
  weights.bulk = distance_at(cell) < 0 ? bulk_viscosity(with_free_bodies) * viscous_fill(distance_at(cell)).x : 0;
  UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
    weights.mass[axis] = mass_at(cell, axis);
    weights.stretch[axis] = link_weight(cell + unit(axis), axis, axis);
    weights.shear[axis] = link_weight(cell, (axis + 1) % 3, (axis + 2) % 3);
  }
  weights.hold.velocity = hold.velocity;
  weights.hold.share = hold.share * hold.share / nearest_grip * vec3(greaterThan(weights.mass, vec3(0)));
  return weights;
}

/// One component's row of the preconditioner, which is a plain Laplacian: its couplings, and the rest of its diagonal.
vec4 laplacian_row(ivec3 cell, int axis, UPWELL_IN(StressWeights) weights, float viscosity) {
  vec4 row = vec4(0, 0, 0, diagonal_of(weights, viscosity)[axis] / viscosity);
  UPWELL_UNROLL for (int along = 0; along < 3; ++along) {
    row[along] = along == axis ? link_weight(cell, axis, axis) / 2 : weights.shear[(6 - axis - along) % 3];
  }
  return row;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
