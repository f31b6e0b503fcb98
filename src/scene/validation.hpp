/// The parts of `validate`.
#pragma once

#include "upwell/scene.hpp"

namespace upwell {

class Checker;

/// `[surface]`, also for options that arrive on their own.
void validate_surface(const Scene& scene, const SurfaceOptions& options);

/// Each item of each list, by itself.
void validate_items(const Scene& scene);
void validate_shape(const Checker& item, const Shape& shape);
void validate_motion(const Checker& item, const Motion& motion, const Vec3& fixed_position);

/// How valid items refer to each other: parents, the parts of free bodies, and the ends of springs.
void validate_relations(const Scene& scene);

/// For a reader, which need not load the items of a list that is too long.
void require_few_items(const Scene& scene, const std::string& list, std::size_t count);

}  // namespace upwell
