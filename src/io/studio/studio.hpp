#pragma once

#include <glm/vec2.hpp>

#include "geometry/region.hpp"
#include "scene/kinematics.hpp"
#include "scene/tank.hpp"

namespace upwell {

/// A camera with nothing left out, in the world.
struct Viewpoint {
  dvec3 position{0};
  dvec3 target{0};
  double fov = 30;

  friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

/// The set on which a valid scene is filmed. In its coordinates y is up, the floor is at 0, the scene is about 1
/// across, and its longer side lies along x. So one floor, one sun and one tolerance suit a teacup and a lake. All of
/// it follows from the scene's description, and so stays the same from frame to frame.
class Studio {
 public:
  explicit Studio(const Scene& scene);

  const Tank& tank() const { return tank_; }
  const Kinematics& kinematics() const { return kinematics_; }
  /// Where the solids are at time 0.
  std::vector<Rigid> first_poses() const;
  /// A solid as it would stand without position and rotation.
  const Region& unplaced(int solid) const { return solids_[solid]; }

  /// Metres to a unit.
  double scale() const { return scale_; }
  /// Turns the world's directions into the studio's.
  const glm::dmat3& turn() const { return turn_; }
  const dvec3& world_origin() const { return origin_; }
  dvec3 from_world(const dvec3& point) const { return turn_ * (point - origin_) / scale_; }
  dvec3 to_world(const dvec3& point) const { return origin_ + point * turn_ * scale_; }

  /// The domain or, if that is vast, the part of it around what it holds.
  const Bounds& stage() const { return stage_; }
  /// The stage, and the parts of solids that are near it.
  const Bounds& surroundings() const { return surroundings_; }
  /// A speed that the scene's fastest liquid is likely to reach, m/s.
  double likely_speed() const { return likely_speed_; }

  /// Fills in what a camera leaves out.
  Viewpoint viewpoint(const Camera& camera, const glm::ivec2& size) const;
  /// In the studio. Columns: to the right, up, and ahead.
  glm::dmat3 axes_of(const Viewpoint& viewpoint) const;

 private:
  Bounds from_world(const Bounds& bounds) const;
  double guess_speed(const Scene& scene, double fall) const;

  Tank tank_;
  Kinematics kinematics_;
  std::vector<Region> solids_;
  double scale_ = 1;
  glm::dmat3 turn_{1};
  dvec3 origin_{0};
  Bounds stage_;
  Bounds surroundings_;
  /// What the default camera holds.
  Bounds framed_;
  double likely_speed_ = 1;
};

/// Of a box that has been moved.
Bounds moved_bounds(const Bounds& bounds, const Rigid& pose);

}  // namespace upwell
