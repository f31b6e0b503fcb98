#pragma once

#include <optional>

#include "bodies/inertia.hpp"
#include "bodies/screw.hpp"

namespace upwell::bodies {

/// How one body moves if nothing touches it. Velocities and loads are about its centre of mass.
class FreeBody {
 public:
  FreeBody(int solid, const Scene& scene, const Kinematics& kinematics, std::span<const Region> solids);

  int solid() const { return solid_; }
  double mass() const { return start_.mass; }
  const Rigid& displacement() const { return displacement_; }
  dvec3 centre() const { return displacement_(start_.centre); }
  Screw velocity_at(const dvec3& point) const { return shifted(velocity_, point - centre()); }

  /// Whether it is hinged to the world or to a solid that is not free, so that an angle is all of its freedom.
  bool pinned() const { return pin_.has_value(); }
  /// The point that loads turn it about: on its hinge if it is pinned, and else its centre.
  dvec3 pivot() const { return displacement_(pin_ ? pin_->point : start_.centre); }

  /// What an impulse adds to its velocity.
  Screw response(const Screw& impulse) const;
  /// Its velocity for the substep from `time` on.
  Screw velocity_under(const Screw& load, double time, double dt) const;
  /// Takes that substep. `push` moves it further, and leaves no velocity behind.
  void advance(const Screw& velocity, const Screw& push, double time, double dt);
  void place(const Rigid& displacement, const Screw& velocity);
  /// Goes on as `earlier` was moving, although its parts may differ.
  void inherit(const FreeBody& earlier);
  void archive(Archive& state);

 private:
  struct Pin {
    int parent = no_solid;
    /// As at the start. The point is the one of the axis that is nearest to the centre.
    dvec3 point{0};
    dvec3 axis{0};
    double angle = 0;
  };

  /// The velocity of turning about the hinge at 1 rad/s.
  Screw swing(const Pin& pin) const;
  Screw momentum(const Screw& velocity) const { return {mass() * velocity.linear, tensor_ * velocity.angular}; }

  const Kinematics& kinematics_;
  int solid_;
  Inertia start_;
  std::optional<Pin> pin_;
  Rigid displacement_;
  /// Of inertia, as the body is turned now.
  glm::dmat3 tensor_;
  Screw velocity_;
};

}  // namespace upwell::bodies
