#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <stop_token>

#include "solver/backend.hpp"
#include "solver/layout.hpp"
#include "upwell/world.hpp"
#include "world/choreography.hpp"
#include "world/froth.hpp"
#include "world/ledger.hpp"
#include "world/pouring.hpp"

namespace upwell {

/// Hands saved liquid to a sink, piece by piece.
using LiquidSource = std::function<void(const LiquidSink&)>;

/// One run of a valid scene on a back end: its clock, substeps, probes and statistics.
class Simulation {
 public:
  /// Seeds the liquid into an empty back end, and lets it settle. `options` must outlive the simulation.
  Simulation(Roster roster, const WorldOptions& options, std::shared_ptr<const Layout> layout,
             std::unique_ptr<Backend> empty, const std::stop_token& stop);
  /// Goes on from what `save` wrote, once `restore` has given it its liquid.
  Simulation(Roster roster, const WorldOptions& options, Archive& state);
  void restore(std::unique_ptr<Backend> empty, const LiquidSource& source);
  /// All but the roster and the back end's liquid.
  void save(Archive& state);

  FrameStats advance(double seconds, const std::stop_token& stop);
  /// Takes the last advance, which a stop interrupted, to the very end that it would have had.
  FrameStats finish_advance(const std::stop_token& stop);

  double read_probe(ProbeKind kind, const Vec3& position);
  std::vector<double> read_probes();
  SurfaceMesh surface(const SurfaceOptions& options);
  Snapshot snapshot();

  double time() const { return clock_.now(); }
  FrameStats stats() const;
  std::uint64_t particle_count() const { return particles_.count; }
  const Profile& profile() const { return profile_; }
  /// The volume at the start, in particles, by liquid.
  const std::vector<std::uint64_t>& seeded() const { return seeded_; }
  double spring_limit() const { return now_->choreography.step_limit(); }
  const Layout& layout() const { return *now_->layout; }
  const std::shared_ptr<const Layout>& shared_layout() const { return now_->layout; }
  /// With its grid up to date.
  Backend& backend();

  // The rest is for the time between two advances, and does what `World` describes.

  /// Until it has, a change to the scene calls for seeding it anew, into another empty back end.
  bool has_started() const { return stepped_ || !scoops_.empty(); }
  bool needs_seeding() const { return !has_started() && lag_ != Lag::none; }
  void seed(std::unique_ptr<Backend> empty);

  /// Goes on with another valid scene. `steer` may change which items move. If it throws, nothing has changed.
  void rearrange(Roster roster, const std::function<void(Kinematics&)>& steer = {});
  /// `require_room` is shown the layout that it will be seeded in.
  void add_liquid(const Liquid& liquid, const std::function<void(const Layout&)>& require_room);
  void remove_liquid(const Shape& shape);
  void set_pose(ItemRef item, const Rigid& pose);
  void teleport(ItemRef item, const Rigid& pose);
  void set_body(int solid, const HostBody& body);
  Choreography& choreography() { return now_->choreography; }
  /// Throws an `InputError` if these are more than `Limits::max_particles`.
  void require_within_limit(std::uint64_t particles) const;

 private:
  /// All that is made anew when the scene changes.
  struct Arrangement {
    Arrangement(Roster items, std::shared_ptr<const Layout> placed)
        : roster(std::move(items)), layout(std::move(placed)), choreography(roster.scene, *layout) {}

    Roster roster;
    std::shared_ptr<const Layout> layout;
    Choreography choreography;
  };

  /// What has changed since the back end built its grid.
  enum class Lag { none, shapes, layout };

  /// Multiplies equal steps where it could add them, so that rounding does not pile up over many frames.
  class Clock {
   public:
    explicit Clock(double start = 0) : start_(start) {}

    double now() const { return start_ + steps_ * step_; }
    void advance(double seconds) {
      if (seconds != step_) {
        start_ = now();
        step_ = seconds;
        steps_ = 0;
      }
      ++steps_;
    }
    void archive(Archive& state);

   private:
    double start_;
    double step_ = 0;
    double steps_ = 0;
  };

  struct Advance {
    Clock from;
    double seconds = 0;
    double left = 0;
    /// As it was chosen before a stop. Waiting for the substep under way gives newer speeds, and so another choice.
    std::optional<double> next_dt;

    void archive(Archive& state);
  };

  struct Substep {
    double dt = 0;
    double end_time = 0;
    /// That of its solve, and the solids' positions then.
    std::shared_ptr<const Scenery> scenery;
    std::vector<dvec3> pivots;
    std::size_t births = 0;
    /// If it was run at once, for free bodies or an audit.
    std::optional<StepReport> report;
  };

  const Scene& scene() const { return now_->roster.scene; }
  void require_sound() const;
  /// Runs stages that take no time, where the shapes now stand. If it throws, the world has failed.
  StepReport run_at_once(std::span<const Stage> stages);
  void outdate(Lag lag);
  Roster without_scoops() const;
  void put_scoops_away();
  /// Gives particles back to where shapes have appeared in the inventory.
  void release_around_shapes();
  /// Moves the liquid out of the solids that have appeared in it.
  void make_room_for_solids();
  bool stays_at(ItemRef item, const Rigid& pose) const;
  /// Makes an item follow the host from where it is.
  void take_over(ItemRef item, bool hosted);

  void archive_progress(Archive& state);

  FrameStats take_substeps(Advance advance, const std::stop_token& stop);
  /// Makes room between SPH's seeds and the boundaries that stand off their lattice.
  void shift_seeds();
  void settle(const std::stop_token& stop);
  /// How many equal substeps the `left` of a frame of `seconds` need from `time` on, `taken` of them being under way or
  /// done.
  double substeps_left(double time, double seconds, double left, int taken) const;
  /// The next substep's length.
  double next_substep(double time, double seconds, double left, int taken) const;
  /// Whether the limits allow another substep after `taken` of them, which have cost `spent` seconds.
  bool may_go_on(int taken, double spent) const;
  double most_head() const;
  /// The liquid in particles, whatever holds it.
  double held() const;
  /// The particles that inlets may still add.
  double room() const;
  void begin_substep(Substep substep, bool last);
  std::shared_ptr<const Scenery> with_poured(std::shared_ptr<const Scenery> scenery);
  /// The solve that the back end has just made, for `WorldOptions::on_solve`.
  SolveSnapshot snapshot_solve(const Substep& substep, const StepParams& params, const SolveResult& result);
  /// Runs `transport_stages`, and adds what the inventory does in them to the snapshot.
  StepReport watch_transport(const StepParams& params, SolveSnapshot& solve);
  /// Books the oldest substep under way.
  void end_substep();
  void require_no_runaway(double speed, const Substep& substep) const;
  double peak_density_of(const StepReport& report) const;
  /// Fills in what `stats_` says about the liquid.
  void take_stock();

  const WorldOptions& options_;
  std::unique_ptr<Arrangement> now_;
  std::unique_ptr<Backend> backend_;
  Lag lag_ = Lag::none;
  bool stepped_ = false;
  /// Since the last advance began.
  bool shapes_changed_ = false;
  /// The limits on time do not hold meanwhile.
  bool settling_ = false;
  /// The shapes that the next substep empties. They are the scene's last drains until then.
  std::vector<Shape> scoops_;
  Pouring pouring_;
  /// Of what the last substep poured, which the statistics may not have seen yet.
  double poured_speed_ = 0;
  /// For `pressure_step_limit`, and 0 on the grid.
  double head_ = 0;
  std::optional<Snapshot> snapshot_;
  /// A substep that throws leaves the back end half updated.
  bool failed_ = false;
  std::deque<Substep> under_way_;
  ParticleStats particles_;
  Ledger ledger_;
  Froth froth_;
  std::uint64_t next_id_ = 0;
  /// Particles since time 0, and the back end's own count as last reported.
  std::uint64_t emitted_ = 0;
  std::uint64_t drained_ = 0;
  std::uint64_t reported_drained_ = 0;
  double squeezed_ = 0;
  /// The latest, which says where the probes are.
  std::shared_ptr<const Scenery> scenery_;
  std::vector<std::uint64_t> seeded_;
  Clock clock_;
  /// The last advance, if it was interrupted.
  std::optional<Advance> unfinished_;
  FrameStats stats_;
  Profile profile_;
};

}  // namespace upwell
