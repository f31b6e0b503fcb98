// Collision of a particle's whole path with the solids, as `cpu::collide`. Needs solids.glsl.

/// Whether the distance falls below `least` on the way from `position` to `target`. If so, `position` becomes the
/// last place outside.
bool first_contact(ivec3 home, inout vec3 position, vec3 target, float least, out vec3 normal) {
  const vec3 start = position;
  const float span = length(target - start);
  float outside = 0;
  float there = solid_at(home, start).distance;
  float next = 0;
  float ahead = endless;
  while (outside < 1 && there < (1 - outside) * span + shortest_stride) {
    // The small term keeps the walk going where a stride is lost in the rounding of a very long path.
    next = min(1, outside + max(there, shortest_stride) / max(span, 1e-9) + 1e-6);
    ahead = solid_at(home, mix(start, target, next)).distance;
    if (ahead < least) break;
    outside = next;
    there = ahead;
  }
  if (ahead >= least) return false;
  const vec3 crossing = mix(start, target, mix(outside, next, (there - least) / (there - ahead)));
  const SolidPoint at_crossing = solid_at(home, crossing);
  normal = direction_of(at_crossing.gradient);
  const vec3 lifted = confine(walls_of(home), crossing + (slide_lift - at_crossing.distance) * normal);
  position = solid_at(home, lifted).distance >= least ? lifted : mix(start, target, outside);
  return true;
}

vec3 without_inward_part(vec3 v, vec3 normal) { return v - min(0, dot(v, normal)) * normal; }

/// Scales the part of `v` along the surface.
vec3 with_drag(vec3 v, vec3 normal, float kept) { return mix(dot(v, normal) * normal, v, kept); }

/// Moves a particle of the block `home` from `start` toward `target`, and returns where it ends.
vec3 collide(ivec3 home, SolidBlock solid, vec3 start, vec3 target, inout vec3 velocity) {
  const Walls walls = walls_of(home);
  SolidPoint here = SolidPoint(solid.clearance, vec3(0));
  if (solid.samples != nowhere) {
    here = sampled_solid(solid.samples, start);
    const uint cell = point_index(ivec3(start), block_side);
    if (here.distance < no_slip_layer && solid_samples.at[solid.samples].no_slip[cell] != 0) {
      const float kept = max(here.distance, 0) / no_slip_layer;
      velocity = with_drag(velocity, direction_of(here.gradient), kept);
      target = confine(walls, start + with_drag(target - start, direction_of(here.gradient), kept));
    }
  }
  // A seed outside a solid can be just inside its sampled surface. It may then move, but no deeper.
  const float least = min(here.distance, 0);
  vec3 position = start;
  bool free = here.distance >= length(target - start) + shortest_stride;
  [[dont_unroll]] for (int slide = 0; slide < most_slides && !free; ++slide) {
    vec3 normal;
    free = !first_contact(home, position, target, least, normal);
    if (free) break;
    velocity = without_inward_part(velocity, normal);
    target = confine(walls, position + without_inward_part(target - position, normal));
  }
  return free ? target : position;
}
