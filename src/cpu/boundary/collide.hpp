#pragma once

#include "cpu/boundary/solid_field.hpp"

namespace upwell::cpu {

/// Moves a particle from `start` toward `target` and returns where it ends. Where it meets a solid it slides along
/// it, and loses the part of `velocity` that points into it. The whole path is tested, not only its end.
vec3 collide(SolidCursor& solids, const vec3& start, vec3 target, vec3& velocity);

}  // namespace upwell::cpu
