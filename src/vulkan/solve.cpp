// The pressure solve and the density correction, which share the multigrid hierarchy.
#include "vulkan/multigrid.hpp"
#include "vulkan/stages.hpp"

namespace upwell::vulkan {
namespace {

class Solve {
 public:
  Solve(Recorder& to, const State& state, const Budget& budget)
      : to_(to), s_(state), budget_(budget), multigrid_(to, state, state, budget.depth, budget.split_depth) {}

  /// `solve` is that of the pressure, or of its prediction, which knows of no viscous drags and reports no loads.
  void project(uint solve) const {
    const uint dragged = s_.features & (solve == pressure_solve ? with_viscosity | with_tension : with_tension);
    build_hierarchy(solve);
    to_.dispatch({"start_pressure", merged()}, s_.launch(launch_blocks), reads(s_.control), reads(s_.blocks),
                 reads(s_.inverse), reads(s_.wet_fraction), reads(s_.solved_velocity), reads(s_.pressure),
                 writes(s_.exact_rhs), writes(s_.solutions), writes(s_.directions), writes(s_.rhs), writes(s_.estimate),
                 writes(s_.partials), reads(s_.stocks));
    if (s_.has(with_merged)) force_merged();
    start_merged(pressure_solve);
    if (s_.has_sources) add_sources(dragged);
    if (pistons()) find_pistons();
    step(fresh_step, coupled());
    check(solve, 0, budget_.iterations);
    if (budget_.plain_sweeps) {
      relax(solve);
    } else {
      iterate(solve, budget_.iterations);
    }
    level_sealed({clear_regions, find_least}, launch_solved, s_.rhs, pistons());
    to_.dispatch({"project", merged()}, s_.launch(launch_blocks), updates(s_.control), updates(s_.blocks),
                 reads(s_.solutions), reads(s_.surface_distance), reads(s_.wet_fraction), reads(s_.labels),
                 reads(regions()), updates(s_.solved_velocity), writes(s_.pressure), writes(s_.kept_keys),
                 reads(s_.merged_rows));
    finish_merged(pressure_solve);
    if (solve == prediction_solve) return;
    sum_impulses(of_solution, s_.pressure);
    take_impulses(of_solution | dragged);
  }

  void sum_predicted_pushes() const {
    sum_impulses(of_prediction, s_.pressure);
    take_impulses(of_estimate | (s_.features & with_tension));
  }

  void correct_density() const {
    to_.dispatch({"start_density", s_.features & with_thin_walls}, s_.launch(launch_blocks), reads(s_.control),
                 reads(s_.blocks), reads(s_.matrix), reads(s_.inverse), reads(s_.excess), reads(s_.capacity),
                 reads(s_.cuts), writes(s_.exact_rhs), writes(s_.solutions), writes(s_.directions), writes(s_.rhs),
                 writes(s_.partials));
    start_merged(density_solve);
    check(density_solve, 0, budget_.density_iterations);
    iterate(density_solve, budget_.density_iterations);
    to_.dispatch({"correct_density", merged()}, s_.launch(launch_blocks), reads(s_.control), reads(s_.blocks),
                 reads(s_.solutions), reads(s_.surface_distance), reads(s_.wet_fraction), writes(s_.solved_velocity),
                 reads(s_.merged_rows));
    finish_merged(density_solve);
  }

 private:
  /// Only a few of its bytes are ever touched.
  Buffer regions() const {
    Buffer buffer = s_.tile_sums;
    buffer.group_bytes = 0;
    return buffer;
  }

  bool coupled() const { return s_.has(with_bodies); }

  /// Plain sweeps never find a constant pressure.
  bool pistons() const { return coupled() && budget_.sealed && !budget_.plain_sweeps; }

  uint merged() const { return s_.features & with_merged; }

  void force_merged() const {
    to_.dispatch({"force_merged", s_.field_features()}, s_.launch(launch_blocks + 1), reads(s_.control),
                 reads(s_.blocks), reads(s_.shapes), reads(s_.stocks), reads(s_.motions), writes(s_.coarse_faces));
  }

  void start_merged(uint solve) const {
    if (!s_.has(with_merged)) return;
    to_.dispatch({"start_merged", solve}, s_.launch(launch_blocks + 1), reads(s_.control), reads(s_.blocks),
                 reads(s_.stocks), updates(s_.merged_rows), reads(s_.coarse_faces), reads(s_.wet_fraction),
                 reads(s_.solved_velocity), writes(s_.exact_rhs), writes(s_.solutions), writes(s_.directions),
                 writes(s_.rhs), writes(s_.estimate), writes(s_.partials));
  }

  void finish_merged(uint solve) const {
    if (!s_.has(with_merged)) return;
    to_.dispatch({"finish_merged", solve}, s_.launch(launch_blocks + 1), reads(s_.control), reads(s_.blocks),
                 reads(s_.merged_rows), reads(s_.solutions), reads(s_.labels), reads(regions()), reads(s_.pressure),
                 updates(s_.stocks), updates(s_.coarse_faces), updates(s_.impulse_tallies));
  }

  void find_pistons(uint form, int launch) const {
    to_.dispatch({"find_pistons", form | s_.solid_features()}, s_.launch(launch), reads(s_.control), reads(s_.blocks),
                 reads(s_.shapes), reads(s_.cuts), reads(s_.inverse), reads(s_.wet_fraction), reads(s_.labels),
                 reads(s_.rhs), reads(s_.mobilities), updates(s_.impulse_tallies), updates(s_.searches),
                 updates(regions()));
  }

  void find_pistons() const {
    level_sealed({forget_pistons}, launch_solved, s_.rhs, false);
    find_pistons(sum_pushes, launch_blocks);
    find_pistons(judge_bodies, launch_one);
    find_pistons(share_faces, launch_blocks);
    find_pistons(sum_inflow, launch_solved);
  }

  void add_sources(uint dragged) const {
    to_.dispatch({"add_sources", s_.solid_features() | (s_.features & with_inlets)}, s_.launch(launch_blocks),
                 reads(s_.control), reads(s_.blocks), reads(s_.shapes), reads(s_.cuts), reads(s_.inverse),
                 reads(s_.wet_fraction), reads(s_.surface_distance), reads(s_.labels), writes(s_.inflow),
                 updates(s_.exact_rhs), writes(s_.rhs), writes(s_.estimate));
    if (!coupled()) return;
    sum_impulses(of_weights, s_.estimate);
    take_impulses(of_weights | dragged);
    move_bodies();
  }

  void sum_impulses(uint form, const Buffer& values) const {
    to_.dispatch({"sum_impulses", form | (s_.features & with_solids)},
                 s_.launch(form >= of_solution ? launch_blocks : launch_search), reads(s_.control), reads(s_.blocks),
                 reads(s_.active_slots), reads(s_.matrix), reads(s_.shapes), reads(s_.cuts), reads(s_.inverse),
                 reads(s_.wet_fraction), reads(values), reads(s_.solutions), updates(s_.impulse_tallies));
  }

  void take_impulses(uint form) const {
    to_.dispatch({"take_impulses", form}, s_.launch(launch_one), updates(s_.control), updates(s_.impulse_tallies),
                 reads(s_.mobilities), writes(s_.searches), writes(s_.impulses), reads(s_.drags));
  }

  void move_bodies() const {
    to_.dispatch({"move_bodies", with_solids}, s_.launch(launch_search), reads(s_.control), reads(s_.blocks),
                 reads(s_.active_slots), reads(s_.matrix), reads(s_.shapes), reads(s_.cuts), reads(s_.inverse),
                 reads(s_.wet_fraction), reads(s_.searches), updates(s_.exact_rhs), writes(s_.rhs));
  }

  void build_hierarchy(uint solve) const {
    multigrid_.coarsen();
    const auto find_sealed = [this](uint variant, int launch) {
      to_.dispatch({"find_sealed", variant}, s_.launch(launch), updates(s_.control), reads(s_.blocks), reads(s_.matrix),
                   updates(s_.labels));
    };
    find_sealed(join_cells, launch_blocks);
    if (s_.has(with_merged)) {
      to_.dispatch({"join_merged"}, s_.launch(launch_blocks + 1), reads(s_.control), reads(s_.blocks),
                   reads(s_.merged_rows), reads(s_.wet_fraction), updates(s_.labels));
    }
    find_sealed(label_cells, launch_solved);
    multigrid_.plan(solve, budget_.sealed);
  }

  void iterate(uint solve, int iterations) const {
    for (int i = 0; i < iterations; ++i) {
      // Rounding leaves a constant in a sealed region's residual. A density's error and a source may add one of their
      // own.
      uint removal = (solve == density_solve ? i == 0 : s_.has_sources) ? remove_mean_for_good : remove_mean;
      if (solve == pressure_solve && s_.has_sources && i == 0) removal = remove_squeeze;
      const bool with_coupling = solve != density_solve && coupled();
      level_sealed({clear_regions, sum_residual, removal}, launch_sealed, s_.rhs, with_coupling);
      multigrid_.v_cycle();
      // A constant would push on the bodies that a sealed region leans on.
      if (with_coupling) level_sealed({clear_regions, sum_residual, bear_loads}, launch_sealed, s_.estimate, true);
      step(i == 0 ? fresh_step : conjugate_step, with_coupling);
      check(solve, i + 1, iterations);
    }
  }

  void relax(uint solve) const {
    const int sweeps = budget_.iterations;
    multigrid_.relax(sweeps);
    // The sweeps know nothing of the bodies, and a whole step would throw a light one about.
    step(coupled() ? fresh_step : whole_step, coupled());
    check(solve, sweeps, sweeps);
  }

  /// Moves the solution along a direction made from `estimate`.
  void step(uint variant, bool with_coupling) const {
    if (variant != whole_step) {
      to_.dispatch({"measure_search"}, s_.launch(launch_search), reads(s_.control), reads(s_.blocks),
                   reads(s_.active_slots), reads(s_.matrix), reads(s_.estimate), reads(s_.rhs), reads(s_.directions),
                   writes(s_.partials));
    }
    if (s_.has(with_merged)) {
      to_.dispatch({"measure_merged"}, s_.launch(launch_merged), reads(s_.control), reads(s_.blocks),
                   reads(s_.merged_rows), reads(s_.wet_fraction), reads(s_.estimate), reads(s_.rhs),
                   reads(s_.directions), writes(s_.partials));
    }
    if (with_coupling) sum_impulses(of_estimate, s_.estimate);
    to_.dispatch({"choose_step", variant | (with_coupling ? with_bodies : 0)}, s_.launch(launch_solving),
                 updates(s_.control), reads(s_.partials), updates(s_.impulse_tallies), reads(s_.mobilities),
                 updates(s_.searches));
    if (with_coupling) move_bodies();
    to_.dispatch({"take_step", merged()}, s_.launch(launch_search), reads(s_.control), reads(s_.blocks),
                 reads(s_.active_slots), reads(s_.matrix), reads(s_.estimate), reads(s_.exact_rhs),
                 writes(s_.solutions), writes(s_.directions), writes(s_.rhs), writes(s_.partials),
                 reads(s_.merged_rows), reads(s_.wet_fraction));
    if (!s_.has(with_merged)) return;
    to_.dispatch({"step_merged"}, s_.launch(launch_merged), reads(s_.control), reads(s_.blocks), reads(s_.merged_rows),
                 reads(s_.wet_fraction), reads(s_.estimate), reads(s_.exact_rhs), writes(s_.solutions),
                 writes(s_.directions), writes(s_.rhs), writes(s_.partials));
  }

  /// The first check of a solve is what turns its iterations on.
  void check(uint solve, int iterations, int recorded) const {
    to_.dispatch({"check_solve", solve}, s_.launch(iterations == 0 ? launch_one : launch_solving), updates(s_.control),
                 reads(s_.partials), iterations, recorded);
  }

  void level_sealed(std::initializer_list<uint> variants, int launch, const Buffer& values, bool with_pistons) const {
    if (!budget_.sealed) return;
    for (const uint variant : variants) {
      to_.dispatch({"level_sealed", variant | (with_pistons ? with_bodies : 0)}, s_.launch(launch), updates(s_.control),
                   reads(s_.blocks), reads(s_.labels), updates(regions()), updates(values), updates(s_.rhs),
                   updates(s_.exact_rhs), reads(s_.solutions));
    }
  }

  Recorder& to_;
  const State& s_;
  const Budget& budget_;
  Multigrid multigrid_;
};

}  // namespace

void project(Recorder& to, const State& state, const Budget& budget) {
  Solve(to, state, budget).project(pressure_solve);
}
void predict_pressure(Recorder& to, const State& state, const Budget& budget) {
  Solve(to, state, budget).project(prediction_solve);
}
void sum_predicted_pushes(Recorder& to, const State& state, const Budget& budget) {
  Solve(to, state, budget).sum_predicted_pushes();
}
void correct_density(Recorder& to, const State& state, const Budget& budget) {
  Solve(to, state, budget).correct_density();
}

}  // namespace upwell::vulkan
