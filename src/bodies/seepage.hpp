#pragma once

#include <optional>

#include "bodies/screw.hpp"

namespace upwell::bodies {

/// Liquid gets under a body that lies on something, but the grid cannot resolve so thin a film, and would hold a cork
/// down like a suction cup. This stands in for the film's pressure until the body is clear: it makes the liquid's lift
/// up to the weight of what the body displaces, and never drives the body faster than a creep.
class Seepage {
 public:
  Seepage(const Tank& tank, double liquid_density);

  void set_gravity(const dvec3& gravity);
  /// The weight of what the body last displaced, upward.
  dvec3 buoyancy() const { return up_ * buoyancy_; }

  /// The impulse that it adds to a body which has this `velocity` under the liquid's `load`.
  template <class Body>
  Screw impulse(const Body& body, const Screw& velocity, const Screw& load, double dt) const {
    return {up_ * lift(glm::dot(body.response({up_}).linear, up_), velocity, load, dt)};
  }
  /// After a substep in which the body displaced that volume, and its contacts pushed it along `bearing`.
  template <class Body>
  void update(const Body& body, double displaced, const Screw& load, const dvec3& bearing) {
    update(glm::dot(body.centre(), up_), body.mass(), displaced, load, bearing);
  }

  /// For a body that is put somewhere else.
  void unseat() { seat_.reset(); }

  void archive(Archive& state);

 private:
  double lift(double mobility, const Screw& velocity, const Screw& load, double dt) const;
  void update(double height, double mass, double displaced, const Screw& load, const dvec3& bearing);

  dvec3 up_{0};
  double gravity_ = 0;
  double cell_;
  double liquid_density_;
  double buoyancy_ = 0;
  /// The height at which it last lay on something, while the film is missing.
  std::optional<double> seat_;
};

}  // namespace upwell::bodies
