/// The convex pieces that solids collide as. Lengths are in cells.
#pragma once

#include <glm/mat3x3.hpp>
#include <vector>

#include "geometry/rigid.hpp"
#include "geometry/triangle.hpp"

namespace upwell::bodies {

using Polygon = std::vector<dvec3>;

struct Face {
  dvec3 normal{0};
  /// Counter-clockwise about the normal.
  Polygon corners;
};

/// The hull of some corners, swept by an oval and by a ball. A polyhedron has only corners and faces; a sphere has one
/// corner, and a capsule or a cylinder has two.
struct Convex {
  std::vector<dvec3> corners;
  std::vector<Face> faces;
  /// Maps the unit ball to an ellipsoid or, if its last column is zero, to a cylinder's disc.
  glm::dmat3 oval{0};
  double radius = 0;
  /// Of a hull with many corners: those at the other ends of each one's edges, and some from all round to start at.
  std::vector<std::vector<int>> links;
  std::vector<int> starts;

  /// The box of `centre` ± each of the three columns.
  static Convex box(const dvec3& centre, const glm::dmat3& half_sides);
  /// A flat polygon with two sides, or a segment if it has no area.
  static Convex sheet(const Polygon& corners);

  /// Lets `core_support` climb along these edges, where that is quicker than trying every corner.
  void link(std::vector<std::vector<int>> edges);

  /// The point that is furthest along `direction`, without the ball.
  dvec3 core_support(const dvec3& direction) const;
  dvec3 support(const dvec3& direction) const { return core_support(direction) + radius * direction_of(direction); }

  /// The face, line or point that would lie on a plane which comes from `direction`. Only a face has a normal.
  Face side_toward(const dvec3& direction) const;

  /// No point of it, without the ball, is further from the origin.
  double reach() const;
};

/// A piece at a pose. Arguments and results are in the coordinates that the pose is given in.
struct Placed {
  const Convex& piece;
  Rigid pose;

  dvec3 support(const dvec3& direction) const { return pose(piece.support(direction * pose.rotation)); }
  Face side_toward(const dvec3& direction) const;
  Bounds bounds() const;
};

}  // namespace upwell::bodies
