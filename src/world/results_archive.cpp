#include "world/results_archive.hpp"

namespace upwell {

void archive(Archive& state, ProbeSample& sample) {
  state("time", sample.time);
  state("values", sample.values);
}

void archive(Archive& state, Load& load) {
  auto& [force, torque] = load;
  state.row(force.x, force.y, force.z, torque.x, torque.y, torque.z);
}

void archive(Archive& state, LoadSample& sample) {
  state("time", sample.time);
  state("solids", sample.solids);
  state("domain", sample.domain);
}

void archive(Archive& state, FrameStats& stats) {
  state("time", stats.time);
  state("substeps", stats.substeps);
  state("pressure_iterations", stats.pressure_iterations);
  state("viscosity_iterations", stats.viscosity_iterations);
  state("max_divergence", stats.max_divergence);
  state("capped_solves", stats.capped_solves);
  state("peak_density", stats.peak_density);
  state("density_error", stats.density_error);
  state("inventory_peak_fill", stats.inventory_peak_fill);
  state("limited_donors", stats.limited_donors);
  state("step_seconds", stats.step_seconds);
  state("interrupted", stats.interrupted);
  state("dropped_seconds", stats.dropped_seconds);
  state("withheld", stats.withheld);
  state("probes", stats.probes);
  state("loads", stats.loads);
}

void archive(Archive& state, Profile& profile) {
  state("substeps", profile.substeps);
  state("particle_steps", profile.particle_steps);
  state("pressure_iterations", profile.total_pressure_iterations);
  state("peak_pressure_iterations", profile.peak_pressure_iterations);
  state("active_cells", profile.active_cells);
  state("capped_solves", profile.capped_solves);
  state("step_seconds", profile.step_seconds);
  state("surface_seconds", profile.surface_seconds);
  state("stage_seconds", profile.stage_seconds);
}

}  // namespace upwell
