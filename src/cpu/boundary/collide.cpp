#include "cpu/boundary/collide.hpp"

#include <optional>

namespace upwell::cpu {
namespace {

struct Contact {
  /// The last place on the path that is outside.
  vec3 position;
  vec3 normal;
};

/// The first place on the way to `target` where the distance falls below `floor`.
std::optional<Contact> first_contact(SolidCursor& solids, const vec3& start, const vec3& target, float floor) {
  const float length = glm::distance(start, target);
  float outside = 0;
  SolidPoint there = solids.at(start);
  while (outside < 1 && there.distance < (1 - outside) * length + shortest_stride) {
    // The small term keeps the walk going where a stride is lost in the rounding of a very long path.
    const float next = std::min(1.0F, outside + std::max(there.distance, shortest_stride) / length + 1e-6F);
    const SolidPoint ahead = solids.at(glm::mix(start, target, next));
    if (ahead.distance < floor) {
      const float share = (there.distance - floor) / (there.distance - ahead.distance);
      const vec3 crossing = glm::mix(start, target, glm::mix(outside, next, share));
      const SolidPoint at_crossing = solids.at(crossing);
      const vec3 normal = direction_of(at_crossing.gradient);
      const vec3 lifted = solids.walls().confine(crossing + (slide_lift - at_crossing.distance) * normal);
      return Contact{solids.at(lifted).distance >= floor ? lifted : glm::mix(start, target, outside), normal};
    }
    outside = next;
    there = ahead;
  }
  return std::nullopt;
}

vec3 without_inward_part(const vec3& v, const vec3& normal) { return v - std::min(0.0F, glm::dot(v, normal)) * normal; }

/// Scales the part of `v` along the surface.
vec3 with_drag(const vec3& v, const vec3& normal, float kept) {
  return glm::mix(glm::dot(v, normal) * normal, v, kept);
}

}  // namespace

vec3 collide(SolidCursor& solids, const vec3& start, vec3 target, vec3& velocity) {
  const SolidPoint here = solids.at(start);
  if (here.distance < no_slip_layer && solids.no_slip(start)) {
    const float kept = std::max(here.distance, 0.0F) / no_slip_layer;
    velocity = with_drag(velocity, direction_of(here.gradient), kept);
    target = solids.walls().confine(start + with_drag(target - start, direction_of(here.gradient), kept));
  }
  // A seed outside a solid can be just inside its sampled surface. It may then move, but no deeper.
  const float floor = std::min(here.distance, 0.0F);
  vec3 position = start;
  for (int slide = 0; slide < most_slides; ++slide) {
    const std::optional<Contact> contact = first_contact(solids, position, target, floor);
    if (!contact) return target;
    position = contact->position;
    velocity = without_inward_part(velocity, contact->normal);
    target = solids.walls().confine(position + without_inward_part(target - position, contact->normal));
  }
  return position;
}

}  // namespace upwell::cpu
