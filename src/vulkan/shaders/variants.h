// The forms of the kernels that have several. This file compiles as both C++ and GLSL.

// What a scene has. These bits are added to a kernel's form, and let the driver drop the code that it does not need.
inline constexpr uint with_solids = 8;
inline constexpr uint with_meshes = 16;
inline constexpr uint with_thin_walls = 32;
inline constexpr uint with_drains = 64;
inline constexpr uint with_force_fields = 128;
inline constexpr uint with_inlets = 256;
inline constexpr uint with_bodies = 512;
/// Shapes that are no meshes.
inline constexpr uint with_formulas = 1024;
/// Any `solver.adaptive`; one in which the inventory owns cells; and one in which they merge.
inline constexpr uint with_inventory = 2048;
inline constexpr uint with_band = 4096;
inline constexpr uint with_merged = 8192;
/// SPH, and its search through a tree.
inline constexpr uint with_sph = 16384;
inline constexpr uint with_tree = 32768;
/// Where they matter at the cell size.
inline constexpr uint with_viscosity = 65536;
inline constexpr uint with_tension = 131072;

// smooth and smooth_twice
inline constexpr uint one_sweep = 0;
/// A sweep from zero needs no neighbours, so a second one can redo it for them and share its dispatch.
inline constexpr uint one_from_zero = 1;
inline constexpr uint two_from_zero = 2;
/// Adds the coarser level's correction, and then sweeps.
inline constexpr uint correct_and_sweep = 3;
inline constexpr uint sweep_and_restrict = 4;

// choose_step
inline constexpr uint conjugate_step = 0;
/// β is 0.
inline constexpr uint fresh_step = 1;
/// β is 0 and α is 1, as plain sweeps have it.
inline constexpr uint whole_step = 2;

// check_solve, plan_cycle, start_merged and finish_merged
inline constexpr uint pressure_solve = 0;
inline constexpr uint density_solve = 1;
inline constexpr uint prediction_solve = 2;

// pass_junctions
inline constexpr uint going_down = 0;
inline constexpr uint going_up = 1;

// prepare_level
inline constexpr uint fine_level = 0;
inline constexpr uint coarse_level = 1;

// find_sealed
inline constexpr uint join_cells = 0;
inline constexpr uint label_cells = 1;

// find_pistons
inline constexpr uint sum_pushes = 0;
inline constexpr uint judge_bodies = 1;
inline constexpr uint share_faces = 2;
inline constexpr uint sum_inflow = 3;

// level_sealed, which minds pistons only `with_bodies`
inline constexpr uint clear_regions = 0;
inline constexpr uint sum_residual = 1;
/// The second also drops the mean from the right-hand side, for good.
inline constexpr uint remove_mean = 2;
inline constexpr uint remove_mean_for_good = 3;
inline constexpr uint find_least = 4;
/// As `remove_mean_for_good`, and it counts what it drops as squeezed.
inline constexpr uint remove_squeeze = 5;
/// As `remove_mean`, for what the V-cycle gave. Under a piston it is as `cpu::Pistons::bear_loads`.
inline constexpr uint bear_loads = 6;
inline constexpr uint forget_pistons = 7;

// sum_impulses and take_impulses
/// The weight of the liquid between the cells' centres and a body, which does not depend on the solve.
inline constexpr uint of_weights = 0;
inline constexpr uint of_estimate = 1;
inline constexpr uint of_solution = 2;
/// The solution's, by free body.
inline constexpr uint of_prediction = 3;

// add_tension
inline constexpr uint smooth_fills = 0;
inline constexpr uint find_curvature = 1;
inline constexpr uint smooth_curvatures = 2;
inline constexpr uint kick_faces = 3;
inline constexpr uint pull_strays = 4;

// carry_forces
inline constexpr uint keep_forces = 0;
inline constexpr uint give_forces_back = 1;

// The kernels that apply the viscous operator, and steer_drag
inline constexpr uint to_start = 0;
inline constexpr uint to_direction = 1;
inline constexpr uint to_result = 2;

// search_faces, search_particles and steer_drag
inline constexpr uint measure_residual = 3;
inline constexpr uint turn_direction = 4;
inline constexpr uint step_along = 5;

// bear_flecks
inline constexpr uint count_broods = 0;
inline constexpr uint place_broods = 1;

// emit_particles
inline constexpr uint find_places = 0;
inline constexpr uint take_places = 1;

// absorb_particles
inline constexpr uint list_particles = 0;
inline constexpr uint take_particles = 1;
/// Added to either, for the cells that are wanted and not yet owned.
inline constexpr uint in_new_cells = 2;

// close_accounts
/// What is drained or absorbed; what is born or released; and what new cells take.
inline constexpr uint of_first_exchange = 0;
inline constexpr uint of_second_exchange = 1;
inline constexpr uint of_third_exchange = 2;
inline constexpr uint of_gains = 3;
inline constexpr uint of_totals = 4;

// apply_pushes
/// Added to the solve: the pushes are its result.
inline constexpr uint for_good = 4;

// smooth_surface
inline constexpr uint start_series = 0;
inline constexpr uint add_term = 1;
inline constexpr uint end_series = 2;

// sort_keys
inline constexpr uint across_groups = 0;
inline constexpr uint within_groups = 1;

// scan_counts
inline constexpr uint scan_numbers = 0;
inline constexpr uint scan_bits = 1;
