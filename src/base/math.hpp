/// GLM's small vectors, and conversions from and to the public types.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

#include "upwell/shape.hpp"

namespace upwell {

using glm::dvec3;
using glm::ivec3;
using glm::vec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline dvec3 to_glm(const Vec3& v) { return {v.x, v.y, v.z}; }
inline dvec3 to_glm(const Float3& v) { return {v[0], v[1], v[2]}; }
inline Vec3 to_vec3(const dvec3& v) { return {v.x, v.y, v.z}; }
inline Float3 to_float3(const vec3& v) { return {v.x, v.y, v.z}; }

template <class V>
constexpr auto smallest(const V& v) {
  return glm::min(v.x, glm::min(v.y, v.z));
}

template <class V>
constexpr auto largest(const V& v) {
  return glm::max(v.x, glm::max(v.y, v.z));
}

/// One step along an axis.
inline ivec3 unit(int axis) { return {axis == 0, axis == 1, axis == 2}; }
/// The step to side 0 to 5: −x, +x, −y, +y, −z, +z.
inline ivec3 step_to(int side) { return (side % 2 * 2 - 1) * unit(side / 2); }

/// Corner 0 to 7 of the unit cube; bit 0 is x.
inline ivec3 cube_corner(int corner) { return {corner & 1, (corner >> 1) & 1, corner >> 2}; }

/// The trilinear weight of a cube's corner at `fraction` of the way through the cube.
inline float corner_weight(const ivec3& corner, const vec3& fraction) {
  const vec3 weights = glm::mix(1.0F - fraction, fraction, glm::bvec3(corner));
  return weights.x * weights.y * weights.z;
}

/// The direction of `v`, or zero if it has none.
template <class V>
V direction_of(const V& v) {
  const auto length = glm::length(v);
  return length > 0 ? v / length : V(0);
}

/// Calls `visit` for every point from `begin` up to but not including `end`, x fastest.
template <class Visit>
void for_each_point(const ivec3& begin, const ivec3& end, Visit&& visit) {
  for (int z = begin.z; z < end.z; ++z) {
    for (int y = begin.y; y < end.y; ++y) {
      for (int x = begin.x; x < end.x; ++x) visit(ivec3(x, y, z));
    }
  }
}

/// Calls `visit` for every point of a cube that starts at zero.
template <class Visit>
void for_each_point(int side, Visit&& visit) {
  for_each_point(ivec3(0), ivec3(side), visit);
}

/// An axis-aligned box, empty until something is added.
template <class V>
struct BoundsOf {
  V low{std::numeric_limits<typename V::value_type>::infinity()};
  V high{-std::numeric_limits<typename V::value_type>::infinity()};

  void add(const V& point) { add({point, point}); }
  void add(const BoundsOf& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  V size() const { return high - low; }
  V centre() const { return low + size() / V(2); }
  bool overlaps(const BoundsOf& other) const {
    return glm::all(glm::lessThan(low, other.high)) && glm::all(glm::lessThan(other.low, high));
  }
  /// 0 inside.
  auto squared_distance(const V& point) const {
    const V gap = glm::max(glm::max(low - point, point - high), V(0));
    return glm::dot(gap, gap);
  }
};

using Bounds = BoundsOf<dvec3>;

inline Bounds grown(const Bounds& bounds, double margin) { return {bounds.low - margin, bounds.high + margin}; }
inline Bounds overlap(const Bounds& a, const Bounds& b) { return {glm::max(a.low, b.low), glm::min(a.high, b.high)}; }

}  // namespace upwell
