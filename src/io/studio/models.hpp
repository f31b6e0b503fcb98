/// What a solid looks like.
#pragma once

#include "geometry/triangle.hpp"
#include "io/studio/studio.hpp"

namespace upwell {

/// The solid's `look`, or its default.
SolidLook look_of(const Solid& solid);

/// In linear light.
vec3 color_of(const Scene& scene, const Kinematics& kinematics, int solid);

/// As it stands without position and rotation, in metres. A plane is drawn as the part of the domain that it fills at
/// the start, which may be nothing.
std::vector<Corners> triangles_of(const Studio& studio, int solid);

/// Three for each triangle, smooth except across creases. Corners are one vertex if `(corner - centre) / scale` agrees
/// to six places.
std::vector<dvec3> corner_normals(const std::vector<Corners>& triangles, const dvec3& centre, double scale);

}  // namespace upwell
