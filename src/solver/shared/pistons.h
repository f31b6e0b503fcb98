// A piston is a free body that closes off a sealed region. The region's constant pressure is then no longer free: it
// is what bears the body. That holds only while the region is pressed, since without air nothing is held by suction.

/// In cell faces. A smaller one is a drop that is caught under a body.
inline constexpr float least_piston = 4;
/// In cells a substep. A piston that a wall holds back by less only rubs on it.
inline constexpr float least_stop = 0.1F;
/// A region bears its pistons if it has this share of one's face.
inline constexpr float least_piston_share = 0.5F;

/// A solid's part in a rim. Its contact also takes what closes the cell, such as the end of a gap, so only what lies
/// along the `gradient` of its distance counts.
inline vec3 rim_area(vec3 contact_area, vec3 gradient) {
  return direction_of(gradient) * dot(contact_area, direction_of(gradient));
}

/// How fast a body makes room for a unit of pressure in the sealed regions, or 0 if it is no piston. `push` is what
/// that pressure gives it, and `rim` what it gives to other solids in the same cells.
inline float yield_of(UPWELL_IN(Mobility) mobility, UPWELL_IN(Wrench) push, vec3 rim) {
  const float area = length(push.linear);
  if (area < least_piston) return 0;
  // A body that lies on a wall has a dry side too. But the wall around it then faces the push, as a bore does not.
  const bool lies_on_wall = dot(rim, push.linear) > 0.25F * area * sqrt(area);
  const bool is_stopped = dot(mobility.stop, push.linear) < -max(0.7F * length(mobility.stop), least_stop) * area;
  // The push on a valve goes through its hinge, and only rounding would turn it.
  const float least_yield = 1e-3F * area * area * area * (mobility.at[3][3] + mobility.at[4][4] + mobility.at[5][5]);
  const float yield = work_of(push, respond(mobility, push));
  return lies_on_wall || is_stopped || yield <= least_yield ? 0 : yield;
}
