#pragma once

#include <vector>

#include "bodies/constraints.hpp"
#include "bodies/free_body.hpp"

namespace upwell::bodies {

/// Puts a scene's bodies, solids and walls to `Constraints`, in units that suit its tolerances at any scale: cells from
/// the tank's corner, substeps, and the mass of the heaviest body.
class Collisions {
 public:
  /// Screws are one for each body, about its centre and in SI.
  struct Result {
    /// What contacts and joints add to its velocity.
    std::vector<Screw> changes;
    /// What they add to its pose besides.
    std::vector<Screw> pushes;
    /// The direction in which its contacts push it, at any length.
    std::vector<dvec3> bearings;
    /// As `BodyForecast::stop`.
    std::vector<dvec3> stops;
    Constraints::Forces forces;
  };

  /// `bodies` are as they start. All arguments but `solids` must outlive this.
  Collisions(const Scene& scene, const Tank& tank, const Kinematics& kinematics, std::span<const Region> solids,
             std::span<const FreeBody> bodies);

  /// For the substep from `time` on, if the bodies set out with these velocities.
  Result resolve(std::span<const Screw> velocities, double time, double dt);
  /// Tells that the bodies did move as in this result.
  void accept(Result result) { constraints_.start_from(std::move(result.forces)); }
  void archive(Archive& state) { constraints_.archive(state); }

 private:
  /// A body, a solid that is part of none, or the walls.
  struct Member {
    int solid = no_solid;
    /// Its mover's pose at the start, in the world.
    Rigid frame;
  };

  std::vector<Member> members_of(std::span<const Region> solids) const;
  std::vector<Collider> colliders_of(std::span<const Region> solids) const;
  std::vector<Mover> movers_for(std::span<const Screw> velocities, double time, double dt) const;
  Rigid in_cells(const Rigid& pose) const { return {tank_.to_cells(pose.position), pose.rotation}; }

  const Tank& tank_;
  const Kinematics& kinematics_;
  std::span<const FreeBody> bodies_;
  double unit_mass_;
  std::vector<Member> members_;
  Constraints constraints_;
};

}  // namespace upwell::bodies
