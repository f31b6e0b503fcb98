#include "solver/step.hpp"

#include <cmath>
#include <numbers>

#include "solver/owners.hpp"

namespace upwell {

const char* name_of(Stage stage) {
  constexpr std::array names{"add_forces",       "add_tension",       "predict_velocity",     "solve_viscosity",
                             "project",          "extend_velocity",   "correct_density",      "choose_owners",
                             "move_inventory",   "grid_to_particles", "feed_inventory",       "emit_particles",
                             "absorb_particles", "release_particles", "take_cells",           "bin_particles",
                             "cut_solids",       "particles_to_grid", "inventory_to_grid",    "classify_cells",
                             "tally_inventory",  "read_probes",       "step_whitewater",      "find_neighbours",
                             "solve_shift",      "solve_divergence",  "accelerate_particles", "solve_density",
                             "pressure_to_grid", "advect_particles",  "tally_particles"};
  static_assert(names.size() == static_cast<std::size_t>(Stage::tally_particles) + 1);
  return names[static_cast<int>(stage)];
}

StageSet::StageSet(const Scene& scene)
    : mode_(scene.solver.adaptive),
      viscosity_(Tank(scene).viscosity > 0),
      tension_(Tank(scene).tension > 0),
      whitewater_(scene.whitewater.enabled) {}

bool StageSet::has(Stage stage) const {
  switch (stage) {
    case Stage::add_tension:
      return tension_;
    case Stage::predict_velocity:
    case Stage::solve_viscosity:
      return viscosity_;
    case Stage::step_whitewater:
      return whitewater_;
    case Stage::move_inventory:
    case Stage::tally_inventory:
      return mode_ != Adaptive::off;
    case Stage::feed_inventory:
      return mode_ == Adaptive::inventory;
    case Stage::choose_owners:
    case Stage::absorb_particles:
    case Stage::release_particles:
    case Stage::take_cells:
    case Stage::inventory_to_grid:
      return has_band(mode_);
    default:
      return true;
  }
}

std::span<const Stage> substep_stages_of(Method method, bool needs_grid) {
  if (method != Method::sph) return substep_stages;
  if (needs_grid) return sph_stages;
  return gridless_sph_stages;
}

std::span<const Stage> solve_stages_of(Method method) {
  if (method == Method::sph) return sph_solve_stages;
  return solve_stages;
}

StepParams step_params(double dt, const SolverOptions& options) {
  const double tolerance = options.method == Method::sph ? options.density_error : options.tolerance;
  return {dt, {tolerance, options.iteration_limit(), options.pressure}, {.max_iterations = options.density_iterations}};
}

float flip_ratio_of(const SolverOptions& options) {
  return options.method == Method::flip ? static_cast<float>(options.flip_ratio) : 0;
}

double cfl_of(const Scene& scene) { return scene.time.cfl.value_or(scene.solver.method == Method::sph ? 0.25 : 2); }

double gravity_step_limit(Method method, double cell, double acceleration) {
  // Pressure must undo each substep's fall, and this keeps that to a small share of the particles' spacing.
  constexpr double sph_share = 0.12;
  return (method == Method::sph ? sph_share : 1) * std::sqrt(cell / acceleration);
}

double pressure_step_limit(double cell, double head) { return 0.28 * cell / std::sqrt(head); }

double capillary_step_limit(Method method, const Tank& tank) {
  if (tank.tension == 0) return infinity;
  return (method == Method::sph ? 0.4 : 1) * std::sqrt(std::pow(tank.cell, 3) / (2 * std::numbers::pi * tank.tension));
}

double step_limit(double speed, double acceleration, const Scene& scene, const Tank& tank) {
  const double capillary = capillary_step_limit(scene.solver.method, tank);
  if (scene.time.step) return std::min(*scene.time.step, capillary);
  const double reach = cfl_of(scene) * tank.cell;
  const double within_reach = 2 * reach / (speed + std::sqrt(speed * speed + 4 * acceleration * reach));
  return std::min({within_reach, gravity_step_limit(scene.solver.method, tank.cell, acceleration), capillary});
}

double count_substeps(double seconds, double limit) {
  // A step that was typed to divide the frame, such as 0.0041666, must not cost one more for its rounding.
  constexpr double slack = 1e-6;
  return std::max(1.0, std::ceil(seconds / (limit * (1 + slack))));
}

}  // namespace upwell
