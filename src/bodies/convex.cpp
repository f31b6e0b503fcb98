#include "bodies/convex.hpp"

#include <numbers>

namespace upwell::bodies {
namespace {

/// Points of its rim that a cylinder stands on.
constexpr int rim_points = 12;

dvec3 normal_of(const Polygon& corners) {
  return direction_of(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

/// A flat polygon, as the face that looks along `outward` rather than against it.
Face facing(Polygon corners, const dvec3& outward) {
  if (glm::dot(normal_of(corners), outward) < 0) std::reverse(corners.begin(), corners.end());
  return {normal_of(corners), std::move(corners)};
}

dvec3 furthest(const std::vector<dvec3>& points, const dvec3& direction) {
  dvec3 best(0);
  double most = -infinity;
  for (const dvec3& point : points) {
    const double height = glm::dot(point, direction);
    if (height <= most) continue;
    most = height;
    best = point;
  }
  return best;
}

}  // namespace

Convex Convex::box(const dvec3& centre, const glm::dmat3& half_sides) {
  Convex box;
  for (int i = 0; i < 8; ++i) box.corners.push_back(centre + half_sides * dvec3(2 * cube_corner(i) - 1));
  for (int axis = 0; axis < 3; ++axis) {
    const dvec3& u = half_sides[(axis + 1) % 3];
    const dvec3& v = half_sides[(axis + 2) % 3];
    for (const dvec3& outward : {half_sides[axis], -half_sides[axis]}) {
      const dvec3 middle = centre + outward;
      box.faces.push_back(facing({middle - u - v, middle + u - v, middle + u + v, middle - u + v}, outward));
    }
  }
  return box;
}

Convex Convex::sheet(const Polygon& corners) {
  const dvec3 along = corners[1] - corners[0];
  const dvec3 across = corners[2] - corners[0];
  const dvec3 normal = glm::cross(along, across);
  if (glm::length(normal) <= 1e-9 * (glm::dot(along, along) + glm::dot(across, across))) {
    const dvec3 line = glm::length(along) > glm::length(across) ? along : across;
    return {{furthest(corners, -line), furthest(corners, line)}};
  }
  return {corners, {facing(corners, normal), facing(corners, -normal)}};
}

void Convex::link(std::vector<std::vector<int>> edges) {
  constexpr std::size_t few_corners = 48;
  if (corners.size() <= few_corners) return;
  links = std::move(edges);
  for (int i = 0; i < 8; ++i) {
    const dvec3 corner = furthest(corners, 2 * cube_corner(i) - 1);
    starts.push_back(static_cast<int>(std::ranges::find(corners, corner) - corners.begin()));
  }
}

dvec3 Convex::core_support(const dvec3& direction) const {
  if (!links.empty()) {
    const auto height = [&](int corner) { return glm::dot(corners[corner], direction); };
    int top = std::ranges::max(starts, {}, height);
    while (true) {
      const int next = std::ranges::max(links[top], {}, height);
      if (!(height(next) > height(top))) return corners[top];
      top = next;
    }
  }
  const dvec3 corner = furthest(corners, direction);
  return faces.empty() ? corner + oval * direction_of(direction * oval) : corner;
}

Face Convex::side_toward(const dvec3& direction) const {
  if (!faces.empty()) {
    // Only a face that holds the furthest corner can touch, however well another is aligned.
    const double top = glm::dot(core_support(direction), direction) - 1e-6;
    const Face* best = &faces.front();
    double alignment = -infinity;
    for (const Face& face : faces) {
      const double own = glm::dot(face.normal, direction);
      if (own <= alignment || glm::dot(furthest(face.corners, direction), direction) < top) continue;
      best = &face;
      alignment = own;
    }
    return *best;
  }
  const dvec3 end = furthest(corners, direction);
  const bool is_cylinder = oval[2] == dvec3(0) && oval[0] != dvec3(0);
  if (is_cylinder && std::abs(glm::dot(glm::normalize(glm::cross(oval[0], oval[1])), direction)) > 0.7) {
    Polygon rim;
    for (int i = 0; i < rim_points; ++i) {
      const double angle = 2 * std::numbers::pi * i / rim_points;
      rim.push_back(end + oval * dvec3(std::cos(angle), std::sin(angle), 0));
    }
    return facing(rim, direction);
  }
  Face side{.corners = corners};
  for (dvec3& corner : side.corners) corner += support(direction) - end;
  return side;
}

double Convex::reach() const {
  double most = 0;
  for (const dvec3& corner : corners) most = std::max(most, glm::length(corner));
  return most + std::hypot(glm::length(oval[0]), glm::length(oval[1]), glm::length(oval[2]));
}

Face Placed::side_toward(const dvec3& direction) const {
  Face side = piece.side_toward(direction * pose.rotation);
  side.normal = pose.rotation * side.normal;
  for (dvec3& corner : side.corners) corner = pose(corner);
  return side;
}

Bounds Placed::bounds() const {
  Bounds bounds;
  for (int axis = 0; axis < 3; ++axis) {
    bounds.low[axis] = support(-unit(axis))[axis];
    bounds.high[axis] = support(unit(axis))[axis];
  }
  return bounds;
}

}  // namespace upwell::bodies
