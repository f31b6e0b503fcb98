/// The APIC/FLIP substep and its length, written once for all back ends.
#pragma once

#include "scene/tank.hpp"
#include "solver/backend.hpp"

namespace upwell {

using StageSeconds = decltype(Profile::stage_seconds);

struct StepResult {
  SolveResult pressure;
  double peak_density = 0;
};

/// Builds the grid from the particles, and returns the largest density. `step` needs it once before the first substep
/// and then ends with it, so that probes and the mesher always see the present.
double rebuild_grid(Backend& backend, StageSeconds& seconds);

/// Advances by `dt` seconds, and adds each stage's wall time to `seconds`.
StepResult step(Backend& backend, double dt, const SolverOptions& options, StageSeconds& seconds);

/// √(cell / g): beyond it the shortest surface waves are unstable.
double gravity_step_limit(const Tank& tank);

/// The number of equal substeps that `seconds` need while the fastest particle has `max_speed`.
double count_substeps(double seconds, double max_speed, const TimeOptions& time, const Tank& tank);

}  // namespace upwell
