#include "solver/step.hpp"

#include <cmath>

namespace upwell {
namespace {

/// The longest step in which a particle at `speed`, with what gravity adds to it, stays within `cfl` cells.
double cfl_step_limit(double speed, double cfl, const Tank& tank) {
  const double reach = cfl * tank.cell;
  return 2 * reach / (speed + std::sqrt(speed * speed + 4 * glm::length(tank.gravity) * reach));
}

}  // namespace

const char* name_of(Stage stage) {
  constexpr std::array names{"add_forces",        "project",           "extend_velocity",
                             "correct_density",   "grid_to_particles", "bin_particles",
                             "particles_to_grid", "classify_cells",    "read_probes"};
  return names[static_cast<int>(stage)];
}

StepParams step_params(double dt, const SolverOptions& options) {
  return {dt,
          {options.tolerance, options.iteration_limit(), options.pressure},
          {.max_iterations = options.density_iterations}};
}

double gravity_step_limit(const Tank& tank) { return std::sqrt(tank.cell / glm::length(tank.gravity)); }

double count_substeps(double seconds, double max_speed, const TimeOptions& time, const Tank& tank) {
  const double limit =
      time.step ? *time.step : std::min(cfl_step_limit(max_speed, time.cfl, tank), gravity_step_limit(tank));
  // A step that was typed to divide the frame, such as 0.0041666, must not cost one more for its rounding.
  constexpr double slack = 1e-6;
  return std::max(1.0, std::ceil(seconds / (limit * (1 + slack))));
}

ProbeQuery probe_query(ProbeKind kind, const Vec3& position, const Tank& tank) {
  const dvec3 cells = tank.to_cells(to_glm(position));
  return tank.holds(kind, cells) ? ProbeQuery{kind, glm::clamp(cells, dvec3(0), tank.extent), true} : ProbeQuery{kind};
}

std::vector<ProbeQuery> scene_probes(const Scene& scene, const Tank& tank) {
  std::vector<ProbeQuery> queries;
  queries.reserve(scene.probes.size());
  for (const Probe& probe : scene.probes) queries.push_back(probe_query(probe.kind, probe.position, tank));
  return queries;
}

}  // namespace upwell
