#pragma once

#include "bodies/seepage.hpp"
#include "upwell/host.hpp"

namespace upwell::bodies {

/// Takes the place of a body of the host's during an advance. It sets out as the host says, and then moves as a free
/// body does, so its inertia is inside the pressure solve. That is what keeps a light body stable although the host
/// gets the impulse late. Velocities and loads are about the centre of mass.
class StandIn {
 public:
  StandIn(const Rigid& pose, const Tank& tank, double liquid_density);

  /// It holds until the next.
  void set_state(const HostBody& body) { given_ = body; }
  void teleport(const Rigid& pose);

  /// An advance is `start`; for each substep `forecast`, the pressure solve and `step`; and `finish`.
  void start(double seconds, const dvec3& gravity);
  BodyForecast forecast(int solid, double dt) const;
  void step(const Screw& load, double displaced, double dt);
  /// For the seconds that were not simulated, it adds the buoyancy, since the host applies gravity for those too.
  void finish(double dropped);

  const Rigid& pose() const { return pose_; }
  /// Where it would be after so long, if nothing acted on it.
  Rigid pose_after(double seconds) const;
  Screw velocity_at(const dvec3& point) const { return shifted(velocity_, point - centre()); }
  double speed() const { return glm::length(velocity_.linear); }
  /// The length of the last advance.
  double seconds() const { return seconds_; }
  /// The liquid's, in the last advance.
  const Screw& impulse() const { return impulses_.front(); }

  double mass() const { return given_.mass; }
  dvec3 centre() const { return pose_(to_glm(given_.center_of_mass)); }
  Screw response(const Screw& impulse) const;

  void archive(Archive& state);

 private:
  /// The principal moments, or their inverses, applied to a vector along the world's axes.
  dvec3 by_inertia(const dvec3& moments, const dvec3& vector) const;
  void learn_outside_load(const Screw& given_velocity);

  HostBody given_;
  double cell_;
  Rigid pose_;
  Screw velocity_;
  /// A velocity that the liquid's pressure does not feel. It closes the gap to the host's pose.
  Screw catch_up_;
  dvec3 gravity_{0};
  Seepage seepage_;

  /// The last advance's, and that of the one before it.
  std::array<Screw, 2> impulses_;
  /// Their parts that are seepage, which only the host gets.
  std::array<Screw, 2> seeped_;
  double seconds_ = 0;
  /// As the host gave it for the last advance, unless it has jumped since.
  std::optional<Screw> last_velocity_;
  /// What contacts, joints and motors last did to it in the host, and what of that is expected to go on.
  Screw outside_;
  Screw steady_outside_;
};

}  // namespace upwell::bodies
