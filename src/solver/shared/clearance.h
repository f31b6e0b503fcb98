// Which coarse cells the shapes leave to the inventory. Needs shapes.h, looking from a block's first fine block, and
// `shape_ranges`.
// NOLINTBEGIN(*-braced-init-list, *-member-function-const, *-functions-to-static): GLSL has none of these.

float distance_to_inlet(int inlet, vec3 point) {
  return length(max(abs(to_own(inlet, moment, point)) - shapes.at[inlet].to, 0.0F));
}

/// Whether no nearby solid, drain or inlet touches a cell, or can in the next substep.
bool is_clear(ivec3 cell, bool owned) {
  const vec3 centre = min(vec3(2 * cell + 1), home_walls.high);
  UPWELL_LOOP for (int k = 0; k < nearby_count(); ++k) {
    const int shape = nearby_at(k);
    const bool is_inlet = shape >= shape_ranges.force_fields;
    if (shape >= shape_ranges.drains && !is_inlet) continue;
    float needed = owned_clearance + slack_of(shape);
    if (is_inlet || is(shape, shape_moves))
      needed += shapes.at[shape].travel + (owned ? 1.0F : 2.0F) * moving_clearance;
    if (is_inlet ? distance_to_inlet(shape, centre) < needed
                 : !is_beyond(shape, centre, needed) && distance_to(shape, centre).w < needed)
      return false;
  }
  return true;
}

// NOLINTEND(*-braced-init-list, *-member-function-const, *-functions-to-static)
