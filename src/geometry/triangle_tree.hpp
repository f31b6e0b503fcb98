#pragma once

#include <optional>
#include <vector>

#include "geometry/triangle.hpp"

namespace upwell {

struct RayHit {
  /// In units of the ray's direction.
  double distance;
  /// Of unit length, on the side that the triangle's winding calls outside.
  dvec3 normal;
};

/// A bounding-box tree over triangles, in one flat array that a shader can walk too.
class TriangleTree {
 public:
  /// `mesh` holds at least one triangle. Its vertices are multiplied by `scale`.
  explicit TriangleTree(const TriangleMesh& mesh, const dvec3& scale = dvec3(1));

  const Bounds& bounds() const { return nodes_.front().bounds; }

  /// To the nearest triangle.
  double distance(const dvec3& point) const;

  /// 1 inside a closed mesh, −1 inside one that is inside out, 0 outside, and in between near holes. Far triangles
  /// are summed as dipoles, which errs by a few hundredths (Barill et al. 2018).
  double winding_number(const dvec3& point) const;

  bool contains(const dvec3& point) const;

  /// The first triangle on `origin + t * direction` for t in [0, limit]. With a limit of 1, a segment query.
  std::optional<RayHit> cast_ray(const dvec3& origin, const dvec3& direction, double limit = infinity) const;

  struct Node {
    Bounds bounds;
    /// The triangles' summed area vectors, and their centre by area.
    dvec3 area{0};
    dvec3 centre{0};
    /// Beyond this squared distance from `centre`, the node counts as one dipole.
    double far_squared = 0;
    /// A leaf's first triangle, or the first of an inner node's two adjacent children.
    int first = 0;
    /// 0 for an inner node.
    int triangles = 0;
  };

  /// The root comes first.
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Corners>& triangles() const { return triangles_; }

 private:
  /// Returns the area of the triangles in [begin, end).
  double build(int index, int begin, int end);

  /// Visits the triangles of every leaf under nodes that `enter` accepts, the child nearer to `point` first.
  template <class Enter, class Visit>
  void walk(const dvec3& point, const Enter& enter, const Visit& visit) const;

  std::vector<Corners> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace upwell
