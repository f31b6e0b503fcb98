#include "world/simulation.hpp"

#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "scene/limits.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"

namespace upwell {

Simulation::Simulation(const Scene& scene, const WorldOptions& options, std::shared_ptr<const Layout> layout,
                       std::unique_ptr<Backend> empty, const std::stop_token& stop)
    : scene_(scene), options_(options), layout_(std::move(layout)), backend_(std::move(empty)) {
  seeded_ = seed_liquids(scene, *layout_, [this](const ivec3& block, std::span<const Particle> particles) {
    backend_->add_particles(block, particles);
  });
  backend_->submit(rebuild_stages, {});
  const StepReport report = backend_->collect();
  stats_.peak_density = report.peak_density;
  particles_ = report.particles;
  take_stock();
  if (scene.time.settle > 0) settle(stop);
}

// Time 0 comes after settling, but its statistics still own up to any solve that was capped on the way.
void Simulation::settle(const std::stop_token& stop) {
  const double frames = std::ceil(scene_.time.settle / scene_.time.frame_seconds());
  FrameStats worst;
  clock_ = Clock(-scene_.time.settle);
  for (int frame = 0; frame < frames && !stats_.interrupted; ++frame) {
    advance(scene_.time.settle / frames, stop);
    worst.pressure_iterations = std::max(worst.pressure_iterations, stats_.pressure_iterations);
    worst.max_divergence = std::max(worst.max_divergence, stats_.max_divergence);
  }
  worst.peak_density = stats_.peak_density;
  worst.interrupted = stats_.interrupted;
  worst.capped_solves = static_cast<int>(profile_.capped_solves);
  stats_ = worst;
  profile_ = {.capped_solves = profile_.capped_solves};
  clock_ = Clock(0);
  take_stock();
}

const FrameStats& Simulation::advance(double seconds, const std::stop_token& stop) {
  backend();
  stats_ = {.peak_density = seconds > 0 ? 0 : stats_.peak_density};
  take_stock();
  const Stopwatch watch;
  const double start = clock_.now();
  double left = seconds;
  failed_ = true;
  for (int taken = 0; left > 0 && !stop.stop_requested(); ++taken) {
    if (under_way_.size() == Backend::most_pending) end_substep();
    const double steps = substeps_left(seconds, left, taken);
    const double dt = left / steps;
    left = steps == 1 ? 0 : left - dt;
    if (left == 0) clock_.advance(seconds);
    begin_substep({dt, left == 0 ? clock_.now() : start + (seconds - left)}, left == 0);
  }
  while (!under_way_.empty()) end_substep();
  failed_ = false;
  stats_.interrupted = left > 0;
  if (stats_.interrupted) clock_.advance(seconds - left);
  stats_.time = clock_.now();
  if (stats_.substeps > 0) profile_.step_seconds += stats_.step_seconds = watch.seconds();
  return stats_;
}

// A fixed step divides the whole span once. Otherwise the rest is divided anew as the liquid's speed changes. That
// speed is the one from before the substep under way, plus what gravity adds to it, so that a GPU need not wait.
double Simulation::substeps_left(double seconds, double left, int taken) const {
  const Tank& tank = layout_->tank();
  const double speed = stats_.max_speed + (under_way_.empty() ? 0 : glm::length(tank.gravity) * under_way_.back().dt);
  const double steps = scene_.time.step ? count_substeps(seconds, 0, scene_.time, tank) - taken
                                        : count_substeps(left, speed, scene_.time, tank);
  if (steps <= limits::substeps_per_frame) return steps;
  throw SimulationError(fmt::format(
      "at {:g} s the liquid moves at {:.3g} m/s, and {:g} s would take {:.3g} substeps, but the limit is {:g}; "
      "check gravity and velocities, or raise time.fps",
      clock_.now() + (seconds - left), speed, left, steps, limits::substeps_per_frame));
}

void Simulation::begin_substep(Substep substep, bool last) {
  if (options_.on_solve) {
    substep.report = audited_substep(substep, last);
  } else {
    backend_->submit(substep_stages, step_params(substep.dt, scene_.solver));
  }
  under_way_.push_back(std::move(substep));
}

StepReport Simulation::audited_substep(const Substep& substep, bool last) {
  const StepParams params = step_params(substep.dt, scene_.solver);
  backend_->submit(solve_stages, params);
  StepReport solved = backend_->collect();
  if (last || !solved.pressure.converged) {
    SolveSnapshot solve = backend_->snapshot_solve();
    solve.time = substep.end_time;
    solve.dt = substep.dt;
    solve.origin = scene_.domain.origin;
    solve.cell = layout_->tank().cell;
    solve.tolerance = params.pressure.tolerance;
    solve.iterations = solved.pressure.iterations;
    solve.residual = solved.pressure.residual;
    solve.converged = solved.pressure.converged;
    options_.on_solve(solve);
  }
  backend_->submit(std::span(substep_stages).subspan(solve_stages.size()), params);
  StepReport report = backend_->collect();
  report.seconds.merge(solved.seconds);
  return report;
}

void Simulation::end_substep() {
  const Substep substep = std::move(under_way_.front());
  under_way_.pop_front();
  StepReport report = substep.report ? *substep.report : backend_->collect();
  if (!std::isfinite(report.pressure.residual) || !std::isfinite(report.particles.squared_speeds)) {
    throw SimulationError(
        fmt::format("at {:g} s the liquid's state is no longer finite; shorten time.step or lower time.cfl, and check "
                    "gravity and velocities",
                    substep.end_time));
  }
  particles_ = report.particles;
  take_stock();

  const int capped = report.pressure.converged ? 0 : 1;
  ++stats_.substeps;
  stats_.pressure_iterations = std::max(stats_.pressure_iterations, report.pressure.iterations);
  stats_.max_divergence = std::max(stats_.max_divergence, report.pressure.residual);
  stats_.capped_solves += capped;
  stats_.peak_density = std::max(stats_.peak_density, report.peak_density);
  stats_.probes.push_back({substep.end_time, std::move(report.probes)});

  ++profile_.substeps;
  profile_.particle_steps += stats_.particles;
  profile_.pressure_iterations += report.pressure.iterations;
  profile_.peak_pressure_iterations = std::max(profile_.peak_pressure_iterations, report.pressure.iterations);
  profile_.capped_solves += capped;
  for (const auto& [stage, seconds] : report.seconds) profile_.stage_seconds[stage] += seconds;
  std::vector<std::uint64_t>& peaks = profile_.active_cells;
  peaks.resize(std::max(peaks.size(), report.level_cells.size()));
  std::ranges::transform(report.level_cells, peaks, peaks.begin(), std::ranges::max);
}

void Simulation::take_stock() {
  const double volume = layout_->tank().particle_volume();
  stats_.particles = particles_.count;
  stats_.volume = static_cast<double>(particles_.count) * volume;
  stats_.kinetic_energy = scene_.material.density * volume * particles_.squared_speeds / 2;
  stats_.max_speed = particles_.max_speed;
}

double Simulation::read_probe(ProbeKind kind, const Vec3& position) const {
  return backend().read_probes(std::array{probe_query(kind, position, layout_->tank())}).front();
}

std::vector<double> Simulation::read_probes() const {
  return backend().read_probes(scene_probes(scene_, layout_->tank()));
}

SurfaceMesh Simulation::surface(const SurfaceOptions& options) {
  const Stopwatch watch;
  SurfaceMesh mesh = backend().build_surface(options);
  profile_.surface_seconds += watch.seconds();
  return mesh;
}

Backend& Simulation::backend() const {
  if (failed_) throw SimulationError("an earlier step of this world failed; reset it");
  return *backend_;
}

}  // namespace upwell
