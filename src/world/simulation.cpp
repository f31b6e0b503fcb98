#include "world/simulation.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "cpu/cpu_backend.hpp"
#include "scene/limits.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"

namespace upwell {

Simulation::Simulation(const Scene& scene, std::shared_ptr<const Layout> layout, const std::stop_token& stop)
    : scene_(scene), layout_(std::move(layout)), backend_(std::make_unique<cpu::CpuBackend>(scene, layout_)) {
  seeded_ = seed_liquids(scene, *layout_, [this](const ivec3& block, std::span<const Particle> particles) {
    backend_->add_particles(block, particles);
  });
  StageSeconds set_up;
  stats_.peak_density = rebuild_grid(*backend_, set_up);
  take_stock();
  if (scene.time.settle > 0) settle(stop);
}

// Time 0 comes after settling, but its statistics still own up to any solve that was capped on the way.
void Simulation::settle(const std::stop_token& stop) {
  const double frames = std::ceil(scene_.time.settle / scene_.time.frame_seconds());
  FrameStats worst;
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
  clock_ = {};
  take_stock();
}

const FrameStats& Simulation::advance(double seconds, const std::stop_token& stop) {
  stats_ = {.peak_density = seconds > 0 ? 0 : stats_.peak_density};
  take_stock();
  const double start = clock_.now();
  double left = seconds;
  while (left > 0 && !stop.stop_requested()) {
    // A fixed step divides the whole span once. Otherwise the rest is divided anew, as the liquid's speed changes.
    const double steps = scene_.time.step ? count_substeps(seconds, 0, scene_.time, layout_->tank()) - stats_.substeps
                                          : count_substeps(left, stats_.max_speed, scene_.time, layout_->tank());
    if (steps > limits::substeps_per_frame) {
      throw SimulationError(fmt::format(
          "at {:g} s the liquid moves at {:.3g} m/s, and {:g} s would take {:.3g} substeps, but the limit is {:g}; "
          "check gravity and velocities, or raise time.fps",
          start + (seconds - left), stats_.max_speed, left, steps, limits::substeps_per_frame));
    }
    const double dt = left / steps;
    left = steps == 1 ? 0 : left - dt;
    if (left == 0) clock_.advance(seconds);
    stats_.time = left == 0 ? clock_.now() : start + (seconds - left);
    substep(dt);
    stats_.probes.push_back({stats_.time, read_probes()});
  }
  stats_.interrupted = left > 0;
  if (stats_.interrupted) clock_.advance(seconds - left);
  stats_.time = clock_.now();
  return stats_;
}

void Simulation::substep(double dt) {
  // A step that throws leaves the back end half updated, so it is handed back only on success.
  backend();
  std::unique_ptr<Backend> working = std::move(backend_);
  const Stopwatch watch;
  const StepResult result = step(*working, dt, scene_.solver, profile_.stage_seconds);
  const double seconds = watch.seconds();
  if (!std::isfinite(result.pressure.residual) || !std::isfinite(working->particle_stats().squared_speeds)) {
    throw SimulationError(
        fmt::format("at {:g} s the liquid's state is no longer finite; shorten time.step or lower time.cfl, and check "
                    "gravity and velocities",
                    stats_.time));
  }
  backend_ = std::move(working);
  take_stock();

  const int capped = result.pressure.converged ? 0 : 1;
  ++stats_.substeps;
  stats_.pressure_iterations = std::max(stats_.pressure_iterations, result.pressure.iterations);
  stats_.max_divergence = std::max(stats_.max_divergence, result.pressure.residual);
  stats_.capped_solves += capped;
  stats_.peak_density = std::max(stats_.peak_density, result.peak_density);
  stats_.step_seconds += seconds;
  ++profile_.substeps;
  profile_.particle_steps += stats_.particles;
  profile_.pressure_iterations += result.pressure.iterations;
  profile_.capped_solves += capped;
  profile_.step_seconds += seconds;
}

void Simulation::take_stock() {
  const ParticleStats particles = backend().particle_stats();
  const double volume = layout_->tank().particle_volume();
  stats_.particles = particles.count;
  stats_.volume = static_cast<double>(particles.count) * volume;
  stats_.kinetic_energy = scene_.material.density * volume * particles.squared_speeds / 2;
  stats_.max_speed = particles.max_speed;
}

double Simulation::read_probe(ProbeKind kind, const Vec3& position) const {
  const Tank& tank = layout_->tank();
  const dvec3 cells = tank.to_cells(to_glm(position));
  return tank.holds(kind, cells) ? backend().read_probe(kind, glm::clamp(cells, dvec3(0), tank.extent)) : 0;
}

std::vector<double> Simulation::read_probes() const {
  std::vector<double> values(scene_.probes.size());
  parallel_for(values.size(), Schedule::even,
               [&](int i) { values[i] = read_probe(scene_.probes[i].kind, scene_.probes[i].position); });
  return values;
}

SurfaceMesh Simulation::surface(const SurfaceOptions& options) {
  const Stopwatch watch;
  SurfaceMesh mesh = backend().build_surface(options);
  profile_.surface_seconds += watch.seconds();
  return mesh;
}

Backend& Simulation::backend() const {
  if (!backend_) throw SimulationError("an earlier step of this world failed; reset it");
  return *backend_;
}

}  // namespace upwell
