// What steers a substep on the device. This file compiles as both C++ and GLSL, after layouts.h.

/// The size of an indirect dispatch. Setting x to 0 turns it off, and `count` lets it be turned on again.
struct Launch {
  uint x;
  uint y;
  uint z;
  uint count;
};

inline Launch launch_of(uint count, uint depth) {
  Launch launch = {min(count, most_groups), (count + most_groups - 1) / most_groups, depth, count};
  return launch;
}

inline uint groups_for(uint items) { return (items + group_size - 1) / group_size; }

inline constexpr int launch_one = 0;
inline constexpr int launch_table = 1;
inline constexpr int launch_particles = 2;
inline constexpr int launch_probes = 3;
/// 64 invocations for each block of any level.
inline constexpr int launch_links = 4;
/// A workgroup for each fine block and lattice.
inline constexpr int launch_lattices = 5;
/// An invocation for each birth; and one workgroup if there is any.
inline constexpr int launch_births = 6;
inline constexpr int launch_vacancies = 7;
inline constexpr int launch_rows = 8;
/// An invocation for each particle that the inventory releases, and a workgroup for each block that it has put aside.
inline constexpr int launch_releases = 9;
inline constexpr int launch_kept = 10;
/// A workgroup for each block that can hold unknowns: the fine ones and, with merged cells, those of the second level.
inline constexpr int launch_solved = 11;
inline constexpr int launch_flecks = 12;
/// By level, a workgroup for each block.
inline constexpr int launch_blocks = 13;
/// The rest are on only while a solve has not converged: one workgroup; one for each active fine block; the same if
/// there is a sealed region; one for each block with merged cells; and by level, one for each active block of a level
/// that is not small.
inline constexpr int launch_solving = launch_blocks + most_levels;
inline constexpr int launch_search = launch_solving + 1;
inline constexpr int launch_sealed = launch_search + 1;
inline constexpr int launch_merged = launch_sealed + 1;
inline constexpr int launch_cycle = launch_merged + 1;
inline constexpr int launch_count = launch_cycle + most_levels;

/// Why the device has turned off all launches. The host mends that, and has the stage run again.
inline constexpr uint halt_block_pool = 1;
/// The recording has too few levels, or nothing for sealed regions.
inline constexpr uint halt_cycle = 2;
/// The recording has too few iterations.
inline constexpr uint halt_pressure = 3;
inline constexpr uint halt_density = 4;
/// The driver ended a walk through the solids early, as lavapipe does after 65,535 turns. Nothing mends that.
inline constexpr uint halt_cut_short = 5;
/// There are fewer than `needed_places` for particles.
inline constexpr uint halt_births = 6;
inline constexpr uint halt_releases = 7;
/// SPH: the lists of neighbours are too short, or the recording has too few iterations of a solve.
inline constexpr uint halt_neighbours = 8;
inline constexpr uint halt_pushes = 9;
/// The recording has too little of the pressure's prediction, or of the solve for viscosity.
inline constexpr uint halt_prediction_cycle = 10;
inline constexpr uint halt_prediction = 11;
inline constexpr uint halt_viscosity = 12;

/// What changes with each substep. Velocities are in m/s.
struct StepInput {
  vec3 kick;
  /// One step against gravity, or zero without any.
  ivec3 against_gravity;
  float dt;
  uint births;
  /// dt / cell.
  float cells_per_speed;
  /// A velocity or, with SPH, a density error.
  float tolerance;
  uint max_iterations;
  /// Whether the pressure solve is relaxation.
  uint plain_sweeps;
  /// As `DensityOptions`.
  uint density_iterations;
  float density_rate;
  float max_density_error;
  float density_tolerance;
  float density_reduction;
  float max_shift;
  float parting_speed;
  float given_speed;
  /// As `Tank::viscosity_in_cells` and `Tank::tension_in_cells`.
  float viscosity;
  float tension;
  FleckStep flecks;
};

struct TankInput {
  ivec3 cells;
  ivec3 seeds;
  /// Of the last cell on each axis, which a wall may cut.
  vec3 last_width;
  int up_axis;
  uint no_slip;
  float cell;
  /// The cell nearest to the world's origin, and where in the world its corner is.
  ivec3 zero_cell;
  vec3 zero_corner;
};

struct Capacities {
  /// One more than the last slot: of the fine level, and of all levels.
  uint fine_slots;
  uint slots;
  /// One of those two, for the solution and the direction.
  uint solved_slots;
  /// One less than the table's size.
  uint table_mask;
};

/// The device addresses of the arrays of `MeshFields`.
struct MeshAddresses {
  uvec2 nodes;
  uvec2 bricks;
  uvec2 tree;
  uvec2 corners;
};

struct LevelState {
  uint first_slot;
  /// Running counts, which `plan_cycle` turns into the next two.
  uint counted_unknowns;
  uint counted_blocks;
  uint unknowns;
  uint active_blocks;
  uint first_row;
};

struct SolveState {
  /// Which of the two copies of the solution and the direction is the present one.
  uint parity;
  float alpha;
  float beta;
  /// d · A d of the present direction.
  float curvature;
  float residual;
  float target;
};

inline constexpr float squeeze_steps = 4096;

struct ViscousState {
  uint iterations;
  uint converged;
  /// Of the preconditioned residual, squared: where the solve may end, and where it is.
  float goal;
  float norm;
  /// The deepest of the three Laplacians'.
  int split_depth;
};

/// All that steers a substep. The host reads a copy of it after each.
UPWELL_BUFFER(Control) {
  Launch launches[launch_count];
  uint halted;

  StepInput step;
  TankInput tank;
  Capacities capacities;
  uint particle_count;
  /// Those of the particles before the last binning, drained ones included.
  uint ticket_count;
  uint drained;
  uint affine;
  float flip_ratio;
  ShapeRanges ranges;
  MeshAddresses meshes;
  uint body_count;
  uint has_inventory;
  /// 1 with merged cells, and otherwise 0. No level before it is small, or the bottom.
  int merged_level;
  int level_count;
  /// `small_unknowns`, or less to test the split schedule.
  uint small_limit;
  float sweep_weights[last_doubling + 1][2 << last_doubling];

  LevelState levels[most_levels + 1];
  uint placed_particles;
  /// One more than the last slot whose pressure was kept.
  uint kept_slots;
  uint needed_places;

  /// 0 while the inventory is put aside.
  uint stocks_in_place;
  uint unfed_births;
  /// The particles that it has released: last, and in all.
  uint releases;
  uint released;
  InventoryAccounts inventory;

  /// The levels in use, and how many of them take dispatches of their own.
  int depth;
  int split_depth;
  uint counted_sealed;
  uint sealed;
  SolveState solve;
  uint pressure_iterations;
  float pressure_residual;
  /// As `SolveResult::squeezed`, times `squeeze_steps`.
  int squeezed;
  float history[history_length];
  uint density_iterations;
  uint density_needed;

  SphReport sph;
  ViscousState viscous;
  FleckTotals flecks;

  float squared_speeds;
  float max_squared_speed;
  /// The bits of a float, which order as it does.
  uint peak_density;
};
