// The forms of the kernels that have several. This file compiles as both C++ and GLSL.

// smooth
inline constexpr uint one_sweep = 0;
/// A sweep from zero needs no neighbours, so a second one can redo it for them and share its dispatch.
inline constexpr uint one_from_zero = 1;
inline constexpr uint two_from_zero = 2;
/// Adds the coarser level's correction, and then sweeps.
inline constexpr uint correct_and_sweep = 3;

// choose_step
inline constexpr uint conjugate_step = 0;
/// β is 0.
inline constexpr uint fresh_step = 1;
/// β is 0 and α is 1, as plain sweeps have it.
inline constexpr uint whole_step = 2;

// check_solve
inline constexpr uint pressure_solve = 0;
inline constexpr uint density_solve = 1;

// prepare_level
inline constexpr uint fine_level = 0;
inline constexpr uint coarse_level = 1;

// find_sealed
inline constexpr uint join_cells = 0;
inline constexpr uint label_cells = 1;

// level_sealed
inline constexpr uint clear_regions = 0;
inline constexpr uint sum_residual = 1;
/// The second also drops the mean from the right-hand side, for good.
inline constexpr uint remove_mean = 2;
inline constexpr uint remove_mean_for_good = 3;
inline constexpr uint find_least = 4;

// grid_to_particles
inline constexpr uint without_solids = 0;
inline constexpr uint with_solids = 1;

// scan_counts
inline constexpr uint scan_numbers = 0;
inline constexpr uint scan_bits = 1;
