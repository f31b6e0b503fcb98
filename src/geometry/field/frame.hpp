#pragma once

#include "geometry/repaired_mesh.hpp"

namespace upwell {

/// A mesh as its field sees it: in cells, from the field's zero.
struct FieldFrame {
  const RepairedMesh& mesh;
  bool shell;
  /// In the mesh's scaled frame, m.
  dvec3 origin;
  double cell;
  /// Where the field must be right. It may be infinite.
  Bounds needed;

  /// Where the surface must be known for that: a brick and its band farther.
  Bounds crop() const { return grown(needed, 8); }

  dvec3 to_cells(const dvec3& point) const { return (point - origin) / cell; }
  Corners to_cells(const Corners& corners) const {
    return {to_cells(corners[0]), to_cells(corners[1]), to_cells(corners[2])};
  }
  dvec3 to_mesh(const dvec3& point) const { return origin + point * cell; }

  bool contains(const dvec3& point) const { return !shell && mesh.tree.contains(to_mesh(point)); }

  /// As `TriangleTree::distance`, to any triangle, buried or not.
  double triangle_distance(const dvec3& point, double coarseness = 0) const {
    return mesh.tree.distance(to_mesh(point), coarseness * cell) / cell;
  }
};

}  // namespace upwell
