/// Shapes of liquids and solids. Lengths are in metres.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

namespace upwell {

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// Three packed floats, for arrays that go to a renderer or a file.
using Float3 = std::array<float, 3>;

/// Indices of a triangle's corners, counter-clockwise as seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// A rotation. It is normalised when used.
struct Quaternion {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  /// Turns about the fixed x, then y, then z axes.
  static Quaternion from_degrees(const Vec3& angles);
};

struct Box {
  Vec3 min;
  Vec3 max;
};

struct Sphere {
  Vec3 center;
  double radius = 0;
};

/// Flat at both ends.
struct Cylinder {
  Vec3 from;
  Vec3 to;
  double radius = 0;
};

/// Everything within `radius` of a segment.
struct Capsule {
  Vec3 from;
  Vec3 to;
  double radius = 0;
};

/// Everything behind the normal.
struct Plane {
  Vec3 point;
  Vec3 normal{0, 1, 0};
};

struct TriangleMesh {
  std::vector<Float3> vertices;
  std::vector<Triangle> triangles;
};

/// What a triangle mesh encloses. Copies share the triangles.
class Mesh {
 public:
  explicit Mesh(TriangleMesh data) : data_(std::make_shared<const TriangleMesh>(std::move(data))) {}

  const TriangleMesh& data() const { return *data_; }

 private:
  std::shared_ptr<const TriangleMesh> data_;
};

using Geometry = std::variant<Box, Sphere, Cylinder, Capsule, Plane, Mesh>;

/// A geometry that is scaled, then rotated, then moved, about the origin of its own coordinates.
struct Shape {
  Geometry geometry;
  Vec3 scale{1, 1, 1};
  Quaternion rotation;
  Vec3 position;
  /// Stands for everything outside the geometry, which makes a solid a container.
  bool inverted = false;

  Shape() = default;

  /// Any geometry is accepted where a shape is wanted.
  template <std::convertible_to<Geometry> G>
  Shape(G from) : geometry(std::move(from)) {}  // NOLINT(google-explicit-constructor)

  /// Each of these returns a copy with that one field replaced.
  Shape with_scale(double factor) const { return with_scale(Vec3{factor, factor, factor}); }
  Shape with_scale(const Vec3& factors) const { return with(&Shape::scale, factors); }
  Shape with_rotation(const Quaternion& turn) const { return with(&Shape::rotation, turn); }
  Shape with_position(const Vec3& place) const { return with(&Shape::position, place); }
  Shape with_inverted(bool outside = true) const { return with(&Shape::inverted, outside); }

 private:
  template <class T>
  Shape with(T Shape::*field, const T& value) const {
    Shape copy = *this;
    copy.*field = value;
    return copy;
  }
};

}  // namespace upwell
