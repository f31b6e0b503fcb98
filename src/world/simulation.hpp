#pragma once

#include <memory>
#include <stop_token>

#include "scene/layout.hpp"
#include "solver/backend.hpp"

namespace upwell {

/// One run of a valid scene on a back end: its clock, substeps, probes and statistics.
class Simulation {
 public:
  /// Seeds the liquid and lets it settle. `scene` must outlive the simulation.
  Simulation(const Scene& scene, std::shared_ptr<const Layout> layout, const std::stop_token& stop);

  const FrameStats& advance(double seconds, const std::stop_token& stop);

  double read_probe(ProbeKind kind, const Vec3& position) const;
  std::vector<double> read_probes() const;
  Particles particles() const { return backend().particles(); }
  SurfaceMesh surface(const SurfaceOptions& options);

  double time() const { return clock_.now(); }
  const FrameStats& stats() const { return stats_; }
  const Profile& profile() const { return profile_; }
  /// Particles at the start, by liquid.
  const std::vector<std::uint64_t>& seeded() const { return seeded_; }

 private:
  /// Multiplies equal steps where it could add them, so that rounding does not pile up over many frames.
  class Clock {
   public:
    double now() const { return start_ + steps_ * step_; }
    void advance(double seconds) {
      if (seconds != step_) {
        start_ = now();
        step_ = seconds;
        steps_ = 0;
      }
      ++steps_;
    }

   private:
    double start_ = 0;
    double step_ = 0;
    double steps_ = 0;
  };

  void settle(const std::stop_token& stop);
  void substep(double dt);
  /// Fills in what `stats_` says about the particles.
  void take_stock();
  Backend& backend() const;

  const Scene& scene_;
  std::shared_ptr<const Layout> layout_;
  /// Null after a substep has failed.
  std::unique_ptr<Backend> backend_;
  std::vector<std::uint64_t> seeded_;
  Clock clock_;
  FrameStats stats_;
  Profile profile_;
};

}  // namespace upwell
