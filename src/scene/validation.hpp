#pragma once

#include "upwell/scene.hpp"

namespace upwell {

/// The part of `validate` that concerns `[surface]`, for options that arrive on their own.
void validate_surface(const Scene& scene, const SurfaceOptions& options);

}  // namespace upwell
