#include "solver/step.hpp"

#include <cmath>

#include "base/stopwatch.hpp"

namespace upwell {
namespace {

template <class Stage>
void run(StageSeconds& seconds, const char* name, const Stage& stage) {
  const Stopwatch watch;
  stage();
  seconds[name] += watch.seconds();
}

/// The longest step in which a particle at `speed`, with what gravity adds to it, stays within `cfl` cells.
double cfl_step_limit(double speed, double cfl, const Tank& tank) {
  const double reach = cfl * tank.cell;
  return 2 * reach / (speed + std::sqrt(speed * speed + 4 * glm::length(tank.gravity) * reach));
}

}  // namespace

double rebuild_grid(Backend& backend, StageSeconds& seconds) {
  double peak_density = 0;
  run(seconds, "bin_particles", [&] { backend.bin_particles(); });
  run(seconds, "particles_to_grid", [&] { backend.particles_to_grid(); });
  run(seconds, "classify_cells", [&] { peak_density = backend.classify_cells(); });
  return peak_density;
}

StepResult step(Backend& backend, double dt, const SolverOptions& options, StageSeconds& seconds) {
  StepResult result;
  run(seconds, "add_forces", [&] { backend.add_forces(dt); });
  run(seconds, "project", [&] { result.pressure = backend.project(dt, {options.tolerance, options.max_iterations}); });
  run(seconds, "extend_velocity", [&] { backend.extend_velocity(); });
  run(seconds, "correct_density", [&] { backend.correct_density({.max_iterations = options.density_iterations}); });
  run(seconds, "grid_to_particles", [&] { backend.grid_to_particles(dt); });
  result.peak_density = rebuild_grid(backend, seconds);
  return result;
}

double gravity_step_limit(const Tank& tank) { return std::sqrt(tank.cell / glm::length(tank.gravity)); }

double count_substeps(double seconds, double max_speed, const TimeOptions& time, const Tank& tank) {
  const double limit =
      time.step ? *time.step : std::min(cfl_step_limit(max_speed, time.cfl, tank), gravity_step_limit(tank));
  // A step that was typed to divide the frame, such as 0.0041666, must not cost one more for its rounding.
  constexpr double slack = 1e-6;
  return std::max(1.0, std::ceil(seconds / (limit * (1 + slack))));
}

}  // namespace upwell
