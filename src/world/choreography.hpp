#pragma once

#include <memory>
#include <utility>

#include "bodies/stand_in.hpp"
#include "solver/layout.hpp"
#include "upwell/results.hpp"
#include "world/nozzle.hpp"

namespace upwell {

/// All that moves in a scene but its liquid. It turns motions, free bodies, force fields and inlets into each substep's
/// `Scenery`, and the back end's sums into loads. Times before 0, while the liquid settles, hold motions and inlets.
class Choreography {
 public:
  /// Both must outlive it.
  Choreography(const Scene& scene, const Layout& layout);
  /// Goes on from where things were before the scene changed. The layout has the kinematics' part of that.
  void inherit(const Choreography& earlier, const Roster& roster, const Roster& earlier_roster);
  /// The same through a checkpoint.
  void archive(Archive& state);

  /// A substep is `begin`; if there are bodies, the pressure solve; and `finish`.
  bool has_bodies() const { return !layout_.scenery().bodies.empty(); }
  /// Returns the scenery for the solve: free bodies have the velocity that they would reach without liquid.
  /// Inlets pause that would add more than `room` particles.
  std::shared_ptr<const Scenery> begin(double time, double dt, double room = infinity);
  /// Moves the free bodies under the solve's loads, and returns the scenery for the rest. Ids of births count up from
  /// `next_id`.
  std::shared_ptr<const Scenery> finish(std::span<const Wrench> impulses, std::uint64_t next_id);

  /// With all at rest where it is now.
  std::shared_ptr<const Scenery> standstill() const;

  /// Plans the ways of all that the host steers.
  void start_advance(double from, double to);
  /// Ends an advance so many seconds early. This and `teleport` return whether a solid jumped.
  bool drop(double seconds, int substeps);

  /// Steering, as `World` describes it. An item must be guided before it gets a pose, and hosted before it gets a body.
  void set_gravity(const dvec3& gravity);
  void switch_inlet(int inlet, bool open, double time) { nozzles_[inlet].set_open(open, time); }
  void hold(int solid, const dvec3& position) { held_[solid] = position; }
  void release(int solid) { held_.erase(solid); }
  void set_pose(ItemRef item, const Rigid& pose) { targets_[item] = pose; }
  bool teleport(ItemRef item, const Rigid& pose);
  void set_body(int solid, const HostBody& body);
  /// Whether the host's body is too far from its stand-in for that to catch up.
  bool has_jumped(int solid, const HostBody& body) const;
  /// Holds, in cells, the solids that have been added or teleported since the last call.
  Bounds take_intrusion() { return std::exchange(intrusion_, {}); }
  const Kinematics& kinematics() const { return kinematics_; }

  /// Where the solids' positions were when the substep began.
  const std::vector<dvec3>& pivots() const { return pivots_; }
  /// From `StepReport::impulses`, and the scenery and the pivots of that solve. It adds them to the advance's.
  LoadSample book_loads(std::span<const Wrench> impulses, const Scenery& scenery, std::span<const dvec3> pivots,
                        double dt);
  /// After the last substep.
  Rigid pose_now(int solid) const { return pose_of(solid, now()); }
  SolidState solid(int solid) const;
  std::vector<SolidState> solids() const;
  /// Particles that paused inlets have not added in this advance.
  double withheld() const { return withheld_; }

  /// The fastest that an open inlet's stream or a free body moves in an interval, m/s.
  double top_speed(double from, double to) const;
  /// The furthest that a solid or an inlet with a motion travels in it, in cells.
  double travel(double from, double to) const;
  /// The most that gravity and all force fields add up to, m/s².
  double top_acceleration() const { return glm::length(scenery_->gravity) + field_strength_; }
  double step_limit() const { return bodies_.step_limit(); }

 private:
  double now() const { return time_ + dt_; }
  /// None for the drain beyond an open side.
  std::optional<ItemRef> item_of(int shape) const;
  /// The solid that a shape moves with, or `no_solid`.
  int carrier_of(int shape) const { return carriers_[shape]; }
  /// What the free body that a solid belongs to has done to it so far.
  Rigid drift_of(int solid) const;
  Rigid pose_of(int solid, double time) const { return drift_of(solid) * kinematics_.solid_pose(solid, time); }
  Rigid frame_of(int shape, double time) const;
  /// Fills in `movers_`.
  void find_movers();
  /// What the hold on a free body, or on a part of it, adds to its acceleration.
  dvec3 pull_on(int body) const;
  /// Returns the solids that `change` has moved, which are then at rest.
  std::vector<int> jump(const std::function<void()>& change);
  void note_intrusion(int solid);
  /// The furthest that any of a solid is from one own pose to the other, in cells.
  double way_between(int solid, const Rigid& from, const Rigid& to) const;
  /// Guides the host's bodies on as they are going, which tells `travel` of them.
  void plan_stand_ins(double from);
  void pause_inlets(double room);
  void place_probes(Scenery& scenery) const;
  void place_shapes(Scenery& scenery) const;
  void aim_field(int field, PlacedShape& shape) const;
  void forecast_bodies(Scenery& scenery);
  /// Of a part of a host's body, such as a rudder, against that body.
  Screw velocity_within_body(int solid, const dvec3& point) const;
  /// Adds a load about `point` to the body that carries a solid, if any does.
  void add_load(int solid, const Screw& load, const dvec3& point, std::span<Screw> loads) const;
  void add_recoil(int inlet, std::span<Screw> loads) const;
  void move_bodies(std::span<const Wrench> impulses);
  void add_births(int inlet, std::uint64_t next_id, Scenery& scenery);
  Screw in_newtons(const Wrench& impulse, double dt) const;

  const Scene& scene_;
  const Layout& layout_;
  /// The layout's, with what the host has done since.
  Kinematics kinematics_;
  Bodies bodies_;
  /// By solid.
  std::map<int, bodies::StandIn> stand_ins_;
  std::vector<Nozzle> nozzles_;
  /// Particles so far, by inlet.
  std::vector<double> born_;
  std::vector<bool> paused_;
  double withheld_ = 0;
  std::vector<int> carriers_;
  /// The shapes whose frames can change.
  std::vector<int> movers_;
  double field_strength_ = 0;
  /// Where solids are held.
  std::map<int, dvec3> held_;
  /// The own poses that items are to reach in the next advance.
  std::map<ItemRef, Rigid> targets_;
  double advance_end_ = 0;
  struct Pursuit {
    Rigid target;
    /// In cells: how far the host moved it for this advance, and how far behind it was then.
    double stride = 0;
    double lag = 0;

    void archive(Archive& state);
  };
  /// By solid.
  std::map<int, Pursuit> pursuits_;
  Bounds intrusion_;
  /// By solid, in this advance.
  std::vector<Screw> impulses_;

  double time_ = 0;
  double dt_ = 0;
  std::shared_ptr<Scenery> scenery_;
  /// By shape, and by solid, when the substep began.
  std::vector<Rigid> start_frames_;
  std::vector<Rigid> start_poses_;
  std::vector<dvec3> pivots_;
};

}  // namespace upwell
