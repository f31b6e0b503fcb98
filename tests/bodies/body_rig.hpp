/// Runs free bodies without any liquid.
#pragma once

#include <gtest/gtest.h>

#include "bodies/bodies.hpp"
#include "support/scene_text.hpp"

namespace upwell::test {

inline constexpr double room_cell = 0.02;
inline constexpr double room_gap = body_gap * room_cell;
inline constexpr double room_gravity = 9.81;

/// A cube of 2 m, with the origin in the middle of its floor.
inline Scene room(std::vector<Solid> solids) {
  return {.domain = {.size = {2, 2, 2}, .origin = {-1, 0, -1}, .cell = room_cell}, .solids = std::move(solids)};
}

inline Scene weightless(Scene scene) {
  scene.domain.gravity = Vec3{};
  return scene;
}

inline Shape block(const Vec3& centre, const Vec3& half) {
  return Shape(Box{{-half.x, -half.y, -half.z}, half}).with_position(centre);
}
inline Shape cube(const Vec3& centre, double half = 0.1) { return block(centre, {half, half, half}); }
inline Shape ball(const Vec3& centre, double radius = 0.1) { return Shape(Sphere{{}, radius}).with_position(centre); }

/// The cube from −1 to 1 with `cuts`² squares to a side. Without a lid, it lacks its side at +y.
inline Shape cube_mesh(int cuts = 1, bool lid = true) {
  TriangleMesh mesh;
  for (int side = 0; side < 6; ++side) {
    if (side == 3 && !lid) continue;
    const double sign = side % 2 == 0 ? -1 : 1;
    const dvec3 u = dvec3(unit((side / 2 + 1) % 3)) * sign;
    const dvec3 v(unit((side / 2 + 2) % 3));
    for_each_point({0, 0, 0}, {cuts, cuts, 1}, [&](const ivec3& square) {
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      for (int corner = 0; corner < 4; ++corner) {
        const dvec3 at = 2.0 * dvec3(square + cube_corner(corner)) / static_cast<double>(cuts) - 1.0;
        mesh.vertices.push_back(to_float3(dvec3(unit(side / 2)) * sign + at.x * u + at.y * v));
      }
      mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 3}, {first, first + 3, first + 2}});
    });
  }
  return Mesh(std::move(mesh));
}

class BodyRig {
 public:
  explicit BodyRig(Scene scene)
      : scene_(std::move(scene)),
        tank_(scene_.domain),
        kinematics_(scene_),
        regions_(regions()),
        bodies_(scene_, tank_, kinematics_, regions_) {}

  Bodies& bodies() { return bodies_; }
  double time() const { return time_; }

  std::vector<BodyForecast> forecast(double dt = 0.005, const dvec3& field = dvec3(0)) {
    return bodies_.forecast(time_, dt, [&](int /*solid*/, const dvec3& /*point*/) { return field; });
  }

  /// `load` acts on the first body.
  void step(double dt = 0.005, const Screw& load = {}) {
    std::vector<Screw> loads(forecast(dt).size());
    loads.front() = load;
    bodies_.step(loads);
    time_ += dt;
  }

  void run(double seconds, double dt = 0.005, const Screw& load = {}) {
    for (long left = std::lround(seconds / dt); left > 0; --left) step(dt, load);
  }

  /// One substep, whose load gives the first body this much more velocity.
  void kick(const dvec3& velocity, double dt = 0.005) { step(dt, {velocity / (forecast(dt)[0].mobility[0][0] * dt)}); }

  Rigid pose(int solid = 0) const { return bodies_.displacement(solid) * kinematics_.solid_pose(solid, 0); }
  dvec3 position(int solid = 0) const { return pose(solid).position; }
  Screw velocity(int solid = 0) const { return bodies_.velocity_at(solid, position(solid)); }
  double speed(int solid = 0) const { return glm::length(velocity(solid).linear); }

 private:
  std::vector<Region> regions() const {
    std::vector<Region> all;
    for (int i = 0; i < std::ssize(scene_.solids); ++i) {
      const Solid& solid = scene_.solids[i];
      all.emplace_back(carried_by(kinematics_.solid_pose(kinematics_.parent_of(i), 0), solid.shape), solid.shell);
    }
    return all;
  }

  Scene scene_;
  Tank tank_;
  Kinematics kinematics_;
  std::vector<Region> regions_;
  Bodies bodies_;
  double time_ = 0;
};

}  // namespace upwell::test
