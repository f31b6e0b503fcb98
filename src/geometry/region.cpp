#include "geometry/region.hpp"

#include "geometry/rigid.hpp"

#include <glm/gtc/quaternion.hpp>

namespace upwell {
namespace {

/// The distance to a box, given how far the point is beyond each pair of its faces.
double distance_from_excess(const dvec3& excess) {
  return glm::length(glm::max(excess, 0.0)) + std::min(largest(excess), 0.0);
}

/// Distances to a geometry under `scale`, from a point in the rotated but unscaled frame.
struct ScaledDistance {
  dvec3 point;
  dvec3 scale;
  const RepairedMesh* repaired;

  double operator()(const Box& box) const {
    const dvec3 middle = (to_glm(box.min) + to_glm(box.max)) / 2.0 * scale;
    const dvec3 half = (to_glm(box.max) - to_glm(box.min)) / 2.0 * glm::abs(scale);
    return distance_from_excess(glm::abs(point - middle) - half);
  }
  double operator()(const Plane& plane) const {
    return glm::dot(point - to_glm(plane.point) * scale, glm::normalize(to_glm(plane.normal) / scale));
  }
  double operator()(const Sphere& sphere) const {
    return rescale(glm::distance(point / scale, to_glm(sphere.center)) - sphere.radius);
  }
  double operator()(const Capsule& capsule) const {
    const double squared = squared_distance_to_segment(point / scale, to_glm(capsule.from), to_glm(capsule.to));
    return rescale(std::sqrt(squared) - capsule.radius);
  }
  double operator()(const Cylinder& cylinder) const {
    const dvec3 half = (to_glm(cylinder.to) - to_glm(cylinder.from)) / 2.0;
    const dvec3 axis = glm::normalize(half);
    const dvec3 offset = point / scale - to_glm(cylinder.from) - half;
    const double along = glm::dot(offset, axis);
    const double across = glm::length(offset - along * axis);
    return rescale(distance_from_excess({across - cylinder.radius, std::abs(along) - glm::length(half), -infinity}));
  }
  double operator()(const Mesh& /*mesh*/) const {
    const TriangleTree& tree = repaired->tree;
    if (repaired->rim.empty()) return (tree.contains(point) ? -1 : 1) * tree.distance(point);
    // A hole's cap may be nearer than any triangle. On the axis of a round hole, this is exactly the way to it.
    return -std::clamp(2 * tree.insideness(point), -1.0, 1.0) * tree.distance(point);
  }

  double rescale(double unscaled) const { return unscaled * smallest(glm::abs(scale)); }
};

/// Bounds in the geometry's own coordinates. A plane gives its point.
struct OwnBounds {
  Bounds operator()(const Box& box) const { return {to_glm(box.min), to_glm(box.max)}; }
  Bounds operator()(const Plane& plane) const { return around(plane.point, plane.point, 0); }
  Bounds operator()(const Sphere& sphere) const { return around(sphere.center, sphere.center, sphere.radius); }
  Bounds operator()(const Capsule& capsule) const { return around(capsule.from, capsule.to, capsule.radius); }
  Bounds operator()(const Cylinder& cylinder) const { return around(cylinder.from, cylinder.to, cylinder.radius); }
  Bounds operator()(const Mesh& mesh) const {
    Bounds bounds;
    for (const Triangle& triangle : mesh.data().triangles) {
      for (const std::uint32_t corner : triangle) bounds.add(to_glm(mesh.data().vertices[corner]));
    }
    return bounds;
  }

  static Bounds around(const Vec3& from, const Vec3& to, double radius) {
    return {glm::min(to_glm(from), to_glm(to)) - radius, glm::max(to_glm(from), to_glm(to)) + radius};
  }
};

}  // namespace

Quaternion Quaternion::from_degrees(const Vec3& angles) {
  const glm::dquat turn(glm::radians(to_glm(angles)));
  return {turn.x, turn.y, turn.z, turn.w};
}

Region::Region(const Shape& shape, bool shell)
    : geometry_(shape.geometry),
      scale_(to_glm(shape.scale)),
      rotation_(to_glm(shape.rotation)),
      position_(to_glm(shape.position)),
      inverted_(shape.inverted),
      shell_(shell) {
  const auto to_world = [this](const dvec3& own) { return rotation_ * (own * scale_) + position_; };
  const Bounds own = std::visit(OwnBounds{}, geometry_);
  centre_ = to_world(own.centre());
  if (const auto* mesh = std::get_if<Mesh>(&geometry_)) {
    mesh_ = repaired(*mesh, scale_, shell);
    for (const Triangle& triangle : mesh->data().triangles) {
      for (const std::uint32_t corner : triangle) bounds_.add(to_world(to_glm(mesh->data().vertices[corner])));
    }
  } else if (std::holds_alternative<Plane>(geometry_)) {
    bounds_ = {dvec3(-infinity), dvec3(infinity)};
  } else {
    for (int i = 0; i < 8; ++i) bounds_.add(to_world(own.low + dvec3(cube_corner(i)) * own.size()));
  }
}

double Region::distance(const dvec3& point) const {
  const ScaledDistance query{(point - position_) * rotation_, scale_, mesh_.get()};
  if (shell_) return mesh_ ? tree().distance(query.point) : std::abs(std::visit(query, geometry_));
  return (inverted_ ? -1 : 1) * std::visit(query, geometry_);
}

double Region::least_distance(const dvec3& point) const {
  const double squared = bounds_.squared_distance(point);
  return inverted_ || squared == 0 ? -infinity : std::sqrt(squared);
}

}  // namespace upwell
