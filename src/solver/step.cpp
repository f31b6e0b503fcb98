#include "solver/step.hpp"

#include <cmath>

#include "solver/owners.hpp"

namespace upwell {

const char* name_of(Stage stage) {
  constexpr std::array names{"add_forces",     "project",          "extend_velocity",   "correct_density",
                             "choose_owners",  "move_inventory",   "grid_to_particles", "feed_inventory",
                             "emit_particles", "absorb_particles", "release_particles", "take_cells",
                             "bin_particles",  "cut_solids",       "particles_to_grid", "inventory_to_grid",
                             "classify_cells", "tally_inventory",  "read_probes"};
  return names[static_cast<int>(stage)];
}

bool applies(Stage stage, Adaptive mode) {
  switch (stage) {
    case Stage::move_inventory:
    case Stage::tally_inventory:
      return mode != Adaptive::off;
    case Stage::feed_inventory:
      return mode == Adaptive::inventory;
    case Stage::choose_owners:
    case Stage::absorb_particles:
    case Stage::release_particles:
    case Stage::take_cells:
    case Stage::inventory_to_grid:
      return has_band(mode);
    default:
      return true;
  }
}

StepParams step_params(double dt, const SolverOptions& options) {
  return {dt,
          {options.tolerance, options.iteration_limit(), options.pressure},
          {.max_iterations = options.density_iterations}};
}

double gravity_step_limit(double cell, double acceleration) { return std::sqrt(cell / acceleration); }

double step_limit(double speed, double acceleration, const TimeOptions& time, double cell) {
  if (time.step) return *time.step;
  const double reach = time.cfl * cell;
  const double within_reach = 2 * reach / (speed + std::sqrt(speed * speed + 4 * acceleration * reach));
  return std::min(within_reach, gravity_step_limit(cell, acceleration));
}

double count_substeps(double seconds, double limit) {
  // A step that was typed to divide the frame, such as 0.0041666, must not cost one more for its rounding.
  constexpr double slack = 1e-6;
  return std::max(1.0, std::ceil(seconds / (limit * (1 + slack))));
}

}  // namespace upwell
