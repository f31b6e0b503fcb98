/// Free bodies: their inertia, contacts, hinges and springs. Units are SI, along the world's axes.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "geometry/region.hpp"
#include "scene/kinematics.hpp"
#include "scene/tank.hpp"

namespace upwell {

/// Cells that a free body keeps from walls and other solids, so that the particles between them are not crushed.
inline constexpr double body_gap = 0.15;

/// A force and a torque, or a velocity and an angular one.
struct Screw {
  dvec3 linear{0};
  dvec3 angular{0};

  void archive(Archive& state);
};

/// What the pressure solve needs to know of a free body. All is about its centre of mass.
struct BodyForecast {
  /// An index into the scene's solids.
  int solid = 0;
  dvec3 centre{0};
  /// At the end of the substep, if the liquid did not act on it.
  Screw velocity;
  /// What an impulse adds to that. It is symmetric, with the three linear components first.
  std::array<std::array<double, 6>, 6> mobility{};
  /// How far walls, and solids that are not free, push it back in the substep. In cells.
  dvec3 stop{0};
};

/// A substep is `forecast`, then the pressure solve, then `step`.
class Bodies {
 public:
  /// What is added to gravity for the free body `solid`, whose centre is at `point`, m/s².
  using Field = std::function<dvec3(int solid, const dvec3& point)>;

  /// `solids` are the scene's, placed as at time 0. All arguments must outlive this. Throws an `InputError` for a body
  /// that has no volume to weigh, or in a build without free bodies if there is one.
  Bodies(const Scene& scene, const Tank& tank, const Kinematics& kinematics, std::span<const Region> solids);
  ~Bodies();

  void set_gravity(const dvec3& gravity);

  /// For the substep from `time` on, one for each free body in the scene's order.
  std::vector<BodyForecast> forecast(double time, double dt, const Field& field);
  /// `loads` holds the liquid's mean force and torque on each of those, about its `centre`, and `displaced` the volume
  /// that each takes from the liquid, if there is any.
  void step(std::span<const Screw> loads, std::span<const double> displaced = {});

  /// Takes over a free body's state from before the scene changed.
  void inherit(int solid, const Bodies& earlier, int earlier_solid);
  /// Gives a free body this `displacement`, and no velocity.
  void place(int solid, const Rigid& displacement);
  void archive(Archive& state);

  /// The map from where a free body's points started to where they are.
  Rigid displacement(int solid) const;
  /// Of a free body's point that is now at `point`, and the body's angular velocity.
  Screw velocity_at(int solid, const dvec3& point) const;
  /// The longest substep that the springs allow.
  double step_limit() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace upwell
