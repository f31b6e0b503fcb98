/// What the meshers of all back ends make of `SurfaceOptions`.
#pragma once

#include <vector>

#include "scene/tank.hpp"

namespace upwell {

/// The mesher's nodes along a block's side.
int nodes_per_block(double detail);

/// Nodes between the walls, on each axis.
ivec3 nodes_in_tank(const Tank& tank, int side);

/// Smoothing moves the vertices by Σ cⱼ Tⱼ(M) r, where M takes the mean over a vertex's neighbours, r is the way to
/// that mean, and Tⱼ are Chebyshev's polynomials. These are the cⱼ: none, or at least two.
std::vector<float> smoothing_series(const SurfaceOptions& options);

/// The mesh of a lone particle, which encloses that particle's volume.
struct Ball {
  /// Of unit length.
  std::vector<dvec3> corners;
  std::vector<Triangle> triangles;
  /// In cells.
  double radius = 0;
};

/// An octahedron or, above a detail of 1, an icosahedron.
Ball drop_ball(double detail);

}  // namespace upwell
