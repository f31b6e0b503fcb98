/// The substep of each method and its length, written once for all back ends.
#pragma once

#include "scene/tank.hpp"
#include "solver/backend.hpp"

namespace upwell {

// clang-format off
inline constexpr std::array substep_stages{
    Stage::add_forces, Stage::add_tension, Stage::predict_velocity, Stage::solve_viscosity,
    Stage::project, Stage::extend_velocity, Stage::correct_density,
    Stage::choose_owners, Stage::move_inventory,
    Stage::grid_to_particles, Stage::feed_inventory,
    Stage::emit_particles, Stage::absorb_particles, Stage::release_particles, Stage::take_cells,
    Stage::bin_particles, Stage::cut_solids, Stage::particles_to_grid, Stage::inventory_to_grid,
    Stage::classify_cells, Stage::tally_inventory, Stage::read_probes, Stage::step_whitewater,
};

inline constexpr std::array sph_stages{
    Stage::find_neighbours, Stage::solve_divergence,
    Stage::add_tension, Stage::accelerate_particles, Stage::solve_viscosity, Stage::solve_density,
    Stage::pressure_to_grid, Stage::advect_particles, Stage::emit_particles, Stage::bin_particles,
    Stage::cut_solids, Stage::particles_to_grid, Stage::classify_cells, Stage::read_probes, Stage::step_whitewater,
};

/// SPH needs its grid only for probes, queries, the mesher, surface tension and whitewater. Other substeps leave it out.
inline constexpr std::array gridless_sph_stages{
    Stage::find_neighbours, Stage::solve_divergence,
    Stage::add_tension, Stage::accelerate_particles, Stage::solve_viscosity, Stage::solve_density,
    Stage::pressure_to_grid, Stage::advect_particles, Stage::emit_particles, Stage::bin_particles,
    Stage::tally_particles,
};
// clang-format on

/// With no time passing, these move SPH's seeds off the boundaries that stand too near. Liquid that moves is
/// never shifted: under its own weight, that would disorder it more than it mends.
inline constexpr std::array shift_stages{Stage::find_neighbours, Stage::solve_shift, Stage::advect_particles,
                                         Stage::emit_particles, Stage::bin_particles};

/// The start of a substep, up to its pressure solve.
inline constexpr std::span solve_stages = std::span(substep_stages).first<5>();
inline constexpr std::span sph_solve_stages = std::span(sph_stages).first<7>();
static_assert(solve_stages.back() == Stage::project && sph_solve_stages.back() == Stage::pressure_to_grid);

/// The next ones, up to the inventory's move.
inline constexpr std::span transport_stages = std::span(substep_stages).subspan<solve_stages.size(), 4>();

/// With no time passing, these give particles back to where new shapes need them. `rebuild_stages` must follow.
inline constexpr std::array hand_over_stages{Stage::choose_owners, Stage::absorb_particles, Stage::release_particles,
                                             Stage::take_cells};

/// The stages that build the grid from the liquid. They run once before the first substep, and each substep ends
/// with them, so that probes and the mesher always see the present.
inline constexpr std::span rebuild_stages = std::span(substep_stages).last<8>().first<7>();

/// Those of them that are needed when shapes have changed and particles have not.
inline constexpr std::span recut_stages = rebuild_stages.last<6>();

/// `substep_stages` and `solve_stages`, or their like for SPH.
std::span<const Stage> substep_stages_of(Method method, bool needs_grid);
std::span<const Stage> solve_stages_of(Method method);

StepParams step_params(double dt, const SolverOptions& options);

/// 0 but for FLIP.
float flip_ratio_of(const SolverOptions& options);

/// `time.cfl`, or its default.
double cfl_of(const Scene& scene);

/// On the grid √(cell / g), beyond which the shortest surface waves are unstable. With SPH, a share of that.
double gravity_step_limit(Method method, double cell, double acceleration);

/// With SPH, particles under a pressure over density of `head` slip past each other ever faster in longer substeps.
double pressure_step_limit(double cell, double head);

/// Beyond it the shortest ripples are unstable (Brackbill, Kothe and Zemach 1992). Infinite without surface tension.
double capillary_step_limit(Method method, const Tank& tank);

/// The longest substep for liquid at `speed` that gains `acceleration`, or the scene's fixed one. Both keep to the
/// capillary limit.
double step_limit(double speed, double acceleration, const Scene& scene, const Tank& tank);

/// The number of equal substeps, each within `limit`, that `seconds` need.
double count_substeps(double seconds, double limit);

}  // namespace upwell
