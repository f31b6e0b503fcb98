#include "geometry/triangle_tree.hpp"

#include <numbers>

namespace upwell {
namespace {

constexpr int leaf_triangles = 4;
/// A node is far from a point at this many times its radius. Higher is slower and more exact.
constexpr double far_radii = 2;

dvec3 area_vector(const Corners& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0; }
dvec3 corner_sum(const Corners& corners) { return corners[0] + corners[1] + corners[2]; }

bool ray_meets(const Bounds& bounds, const dvec3& origin, const dvec3& direction, double limit) {
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (origin[axis] < bounds.low[axis] || origin[axis] > bounds.high[axis]) return false;
      continue;
    }
    const double at_low = (bounds.low[axis] - origin[axis]) / direction[axis];
    const double at_high = (bounds.high[axis] - origin[axis]) / direction[axis];
    enter = std::max(enter, std::min(at_low, at_high));
    limit = std::min(limit, std::max(at_low, at_high));
  }
  return enter <= limit * (1 + 1e-12);  // Rounding must not lose a ray that grazes an edge.
}

}  // namespace

TriangleTree::TriangleTree(const TriangleMesh& mesh, const dvec3& scale) : nodes_(1) {
  triangles_.reserve(mesh.triangles.size());
  const auto vertex = [&](std::uint32_t index) { return to_glm(mesh.vertices[index]) * scale; };
  for (const auto& [a, b, c] : mesh.triangles) triangles_.push_back({vertex(a), vertex(b), vertex(c)});
  build(0, 0, static_cast<int>(triangles_.size()));
}

double TriangleTree::build(int index, int begin, int end) {
  Node node;
  double total_area = 0;
  const auto add = [&](const dvec3& vector, const dvec3& centre, double area) {
    node.area += vector;
    node.centre += area * centre;
    total_area += area;
  };
  if (end - begin <= leaf_triangles) {
    node.first = begin;
    node.triangles = end - begin;
    for (int i = begin; i < end; ++i) {
      for (const dvec3& corner : triangles_[i]) node.bounds.add(corner);
      const dvec3 area = area_vector(triangles_[i]);
      add(area, corner_sum(triangles_[i]) / 3.0, glm::length(area));
    }
  } else {
    Bounds centres;
    for (int i = begin; i < end; ++i) centres.add(corner_sum(triangles_[i]));
    const dvec3 size = centres.size();
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    const std::array cuts{begin, begin + (end - begin) / 2, end};
    std::nth_element(triangles_.begin() + begin, triangles_.begin() + cuts[1], triangles_.begin() + end,
                     [axis](const Corners& a, const Corners& b) { return corner_sum(a)[axis] < corner_sum(b)[axis]; });
    node.first = static_cast<int>(nodes_.size());
    nodes_.resize(nodes_.size() + 2);
    for (int side = 0; side < 2; ++side) {
      const double area = build(node.first + side, cuts[side], cuts[side + 1]);
      const Node& child = nodes_[node.first + side];
      node.bounds.add(child.bounds);
      add(child.area, child.centre, area);
    }
  }
  node.centre = total_area > 0 ? node.centre / total_area : node.bounds.centre();
  const dvec3 reach = far_radii * glm::max(node.centre - node.bounds.low, node.bounds.high - node.centre);
  node.far_squared = glm::dot(reach, reach);
  nodes_[index] = node;
  return total_area;
}

template <class Enter, class Visit>
void TriangleTree::walk(const dvec3& point, const Enter& enter, const Visit& visit) const {
  std::array<int, 64> stack{};  // Median splits keep the depth under 32.
  for (int pending = 1; pending > 0;) {
    const Node& node = nodes_[stack[--pending]];
    if (!enter(node)) continue;
    for (int i = 0; i < node.triangles; ++i) visit(triangles_[node.first + i]);
    if (node.triangles > 0) continue;
    const dvec3& first = nodes_[node.first].centre;
    const dvec3& second = nodes_[node.first + 1].centre;
    const int nearer = glm::dot(2.0 * point - first - second, second - first) > 0 ? 1 : 0;
    stack[pending++] = node.first + 1 - nearer;
    stack[pending++] = node.first + nearer;
  }
}

double TriangleTree::distance(const dvec3& point) const {
  double nearest = infinity;
  walk(
      point, [&](const Node& node) { return node.bounds.squared_distance(point) < nearest; },
      [&](const Corners& corners) { nearest = std::min(nearest, squared_distance_to_triangle(point, corners)); });
  return std::sqrt(nearest);
}

double TriangleTree::winding_number(const dvec3& point) const {
  double angle = 0;
  const auto open_unless_far = [&](const Node& node) {
    const dvec3 to_node = node.centre - point;
    const double squared = glm::dot(to_node, to_node);
    if (squared <= node.far_squared) return true;
    angle += glm::dot(to_node, node.area) / (squared * std::sqrt(squared));
    return false;
  };
  walk(point, open_unless_far, [&](const Corners& corners) { angle += solid_angle(point, corners); });
  return angle / (4 * std::numbers::pi);
}

bool TriangleTree::contains(const dvec3& point) const {
  return bounds().squared_distance(point) == 0 && std::abs(winding_number(point)) > 0.5;
}

std::optional<RayHit> TriangleTree::cast_ray(const dvec3& origin, const dvec3& direction, double limit) const {
  std::optional<RayHit> hit;
  const auto keep_if_nearer = [&](const Corners& corners) {
    const double t = ray_to_triangle(origin, direction, corners);
    if (t == infinity || t > limit) return;
    limit = t;
    hit = RayHit{t, direction_of(area_vector(corners))};
  };
  walk(
      origin, [&](const Node& node) { return ray_meets(node.bounds, origin, direction, limit); }, keep_if_nearer);
  return hit;
}

}  // namespace upwell
