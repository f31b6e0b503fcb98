/// What tests measure on meshes and particles.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "base/math.hpp"
#include "upwell/upwell.hpp"

namespace upwell::test {

/// Positive if the triangles are wound outward.
double enclosed_volume(const std::vector<Float3>& vertices, const std::vector<Triangle>& triangles);
inline double enclosed_volume(const SurfaceMesh& mesh) { return enclosed_volume(mesh.positions, mesh.triangles); }
inline double enclosed_volume(const Mesh& mesh) { return enclosed_volume(mesh.data().vertices, mesh.data().triangles); }

/// Whether each edge is used exactly once in each direction, every vertex is used, and all values are finite.
testing::AssertionResult is_closed(const SurfaceMesh& mesh);

/// The number of parts that share no vertex.
int count_parts(const SurfaceMesh& mesh);

Bounds bounds_of(const std::vector<Float3>& points);
dvec3 mean_of(const std::vector<Float3>& values);

/// The unit cube from the origin, wound outward.
TriangleMesh unit_cube();

/// Advances frame by frame, expects no capped solve and no lost particle, and returns the frames' statistics.
std::vector<FrameStats> run_for(World& world, double seconds);

}  // namespace upwell::test
