#include "vulkan/sph.hpp"

#include <bit>

#include "solver/sph.hpp"
#include "vulkan/stages.hpp"
#include "vulkan/viscosity.hpp"

namespace upwell::vulkan {
namespace {

/// Twice what a particle has at rest, which is enough for most impacts.
constexpr uint first_row_length = 64;

}  // namespace

bool Sph::prepare(const Control& steering, bool tight_pools) {
  const State& s = state_;
  // A recording keeps the buffers that it has. These only change together with something that makes a new one.
  gpu_.reserve<uint>(block_starts_, steering.capacities.fine_slots);
  if (const std::size_t cells = std::size_t{steering.capacities.fine_slots} * group_size + 1;
      cell_starts_.bytes != cells * sizeof(uint)) {
    cell_starts_ = gpu_.allocate(cells * sizeof(uint));
  }
  gpu_.reserve<BodySearch>(levers_, steering.body_count);
  cells_ = {dvec3(0), dvec3(steering.tank.cells)};

  const uint length = std::max(needed_length_, tight_pools ? 1 : first_row_length);
  if (places_ != s.particle_places || row_length_ != length) {
    places_ = s.particle_places;
    row_length_ = length;
    const std::size_t ranks = std::size_t{groups_for(places_)} * group_size;
    if (ranks * length * sizeof(uint) > most_buffer_bytes) {
      throw SimulationError(
          "SPH's lists of neighbours have outgrown the 4 GB that the vulkan back end has for them; use larger cells or "
          "the cpu back end");
    }
    const std::size_t for_tree = s.has(with_tree) ? 1 : 0;
    const std::size_t viscous = s.has(with_viscosity) ? 1 : 0;
    for (const auto& [buffer, size] : {std::pair(&unsorted_, sizeof(uvec2)),
                                       {&rows_, sizeof(CloudRow)},
                                       {&boundaries_, sizeof(Boundary)},
                                       {&points_, sizeof(uvec3)},
                                       {&velocities_, sizeof(vec3)},
                                       {&pushed_, sizeof(vec3)},
                                       {&pushes_, sizeof(float)},
                                       {&neighbours_, length * sizeof(uint)},
                                       {&viscous_rows_, viscous * sizeof(ViscousRow)},
                                       {&solution_, viscous * sizeof(vec3)},
                                       {&direction_, viscous * sizeof(vec3)},
                                       {&tree_points_, for_tree * sizeof(vec3)},
                                       {&ranks_, for_tree * sizeof(uint)}}) {
      *buffer = {};
      *buffer = gpu_.allocate(ranks * size, group_size * size);
    }
    partials_ = gpu_.allocate(groups_for(places_) * sizeof(vec4));
    tree_.resize(gpu_, for_tree * places_);
  }
  return s.has(with_tree) && tree_.take_due();
}

void Sph::learn(const Control& report, bool reordered) {
  if (report.halted == 0) return tree_.learn(report.sph.tree_cost, reordered);
  // A later submission may have sorted the tree with no points.
  tree_.make_due();
  if (report.halted != halt_neighbours) return;
  if (report.sph.needed_neighbours > most_neighbours) throw_crowded();
  needed_length_ = report.sph.needed_neighbours + report.sph.needed_neighbours / 4;
}

void Sph::record(Recorder& to, Stage stage, const Budget& budget, bool reorder) const {
  const State& s = state_;
  switch (stage) {
    case Stage::find_neighbours:
      return find_neighbours(to, reorder);
    case Stage::solve_shift:
      return solve(to, for_shift, shift_iterations);
    case Stage::solve_divergence:
      return solve(to, for_divergence, budget.push_iterations[for_divergence]);
    case Stage::accelerate_particles:
      return to.dispatch({"accelerate_particles", s.field_features() | (s.features & with_tension)},
                         s.launch(launch_particles), reads(s.control), reads(rows_), reads(points_), reads(neighbours_),
                         reads(s.blocks), reads(s.shapes), reads(pushed_), reads(s.solved_velocity),
                         writes(velocities_), row_length_);
    case Stage::solve_viscosity:
      return solve_viscosity(to, budget.viscous_iterations);
    case Stage::solve_density:
      solve(to, for_density, budget.push_iterations[for_density]);
      return take_impulses(to, of_solution | (s.features & (with_viscosity | with_tension)), launch_one, s.searches);
    case Stage::pressure_to_grid:
      return to.dispatch({"pressure_to_grid"}, s.launch(launch_blocks), updates(s.control), updates(s.blocks),
                         reads(cell_starts_), reads(rows_), writes(s.pressure), writes(s.kept_keys));
    case Stage::tally_particles:
      return tally_particles(to, s);
    case Stage::advect_particles:
      return to.dispatch({"advect_particles", s.solid_features() | (s.features & (with_drains | with_sph))},
                         s.launch(launch_blocks), updates(s.control), reads(s.blocks), reads(s.order), reads(s.shapes),
                         reads(s.cuts), updates(s.particles), writes(s.tickets), updates(s.vacant));
    default:
      throw std::logic_error(std::string("no kernel for ") + name_of(stage));
  }
}

void Sph::find_neighbours(Recorder& to, bool reorder) const {
  const State& s = state_;
  const uint tree = s.features & with_tree;
  to.dispatch({"rank_blocks"}, s.launch(launch_one), updates(s.control), reads(s.blocks), writes(block_starts_),
              writes(cell_starts_));
  to.dispatch({"sort_by_cell"}, s.launch(launch_blocks), reads(s.control), reads(s.blocks), reads(s.order),
              reads(s.particles), reads(block_starts_), writes(cell_starts_), writes(unsorted_));
  if (tree != 0) to.add(Fill{tree_points_, std::bit_cast<uint>(std::numeric_limits<float>::quiet_NaN())});
  to.dispatch({"copy_to_cloud", tree}, s.launch(launch_particles), reads(s.control), reads(s.blocks),
              reads(s.particles), reads(cell_starts_), reads(unsorted_), writes(rows_), writes(points_),
              writes(velocities_), writes(tree_points_), writes(ranks_));
  to.dispatch({"find_boundaries", s.solid_features() | (s.features & with_inlets)}, s.launch(launch_blocks),
              updates(s.control), reads(s.blocks), reads(s.shapes), reads(s.particles), reads(block_starts_),
              updates(rows_), writes(boundaries_), writes(velocities_));
  if (tree != 0) tree_.fit(to, tree_points_, cells_, reorder);
  to.dispatch({"find_neighbours", tree | (s.features & with_thin_walls)}, s.launch(launch_particles),
              updates(s.control), updates(rows_), reads(points_), updates(neighbours_), reads(s.blocks),
              reads(s.particles), reads(cell_starts_), reads(boundaries_), reads(tree_.nodes), reads(tree_points_),
              reads(ranks_), writes(partials_), row_length_, tree_.first_leaf());
  to.dispatch({"sum_densities"}, s.launch(launch_one), updates(s.control), reads(partials_), reads(tree_.costs),
              static_cast<uint>(tree != 0 ? tree_.costs.bytes / sizeof(float) : 0));
}

void Sph::apply_pushes(Recorder& to, uint variant, int launch) const {
  const State& s = state_;
  to.dispatch({"apply_pushes", variant}, s.launch(launch), reads(s.control), updates(rows_), reads(points_),
              reads(neighbours_), reads(s.shapes), reads(boundaries_), reads(velocities_), reads(pushes_),
              writes(pushed_), updates(s.particles), updates(s.impulse_tallies), row_length_);
}

void Sph::take_impulses(Recorder& to, uint form, int launch, const Buffer& searches) const {
  const State& s = state_;
  to.dispatch({"take_impulses", form}, s.launch(launch), updates(s.control), updates(s.impulse_tallies),
              reads(s.mobilities), writes(searches), writes(s.impulses), reads(s.drags));
}

void Sph::solve(Recorder& to, uint solve, int iterations) const {
  const State& s = state_;
  const uint variant = solve | (s.features & with_bodies);
  const bool moves_bodies = solve == for_density && s.has(with_bodies);
  to.dispatch({"start_pushes", variant}, s.launch(launch_particles), updates(s.control), updates(rows_),
              reads(s.shapes), reads(boundaries_), reads(s.mobilities), reads(s.particles), reads(velocities_),
              writes(pushes_), updates(s.impulse_tallies));
  if (moves_bodies) take_impulses(to, of_estimate, launch_solving, levers_);
  for (int done = 0; done < iterations; ++done) {
    apply_pushes(to, variant, launch_search);
    if (moves_bodies)
      take_impulses(to, of_estimate | (s.features & (with_viscosity | with_tension)), launch_solving, s.searches);
    to.dispatch({"improve_pushes", variant}, s.launch(launch_search), reads(s.control), updates(rows_), reads(points_),
                reads(neighbours_), reads(s.shapes), reads(boundaries_), reads(s.mobilities), reads(levers_),
                reads(s.searches), reads(pushed_), updates(pushes_), writes(partials_), row_length_, momentum_at(done));
    to.dispatch({"check_pushes", solve}, s.launch(launch_solving), updates(s.control), reads(partials_), done + 1,
                iterations);
  }
  apply_pushes(to, variant | for_good, launch_particles);
}

void Sph::solve_viscosity(Recorder& to, int iterations) const {
  const State& s = state_;
  const uint bodies = s.features & with_bodies;
  to.dispatch({"weigh_pairs"}, s.launch(launch_particles), reads(s.control), reads(rows_), reads(points_),
              reads(neighbours_), reads(s.shapes), reads(boundaries_), reads(s.particles), reads(velocities_),
              writes(pushes_), writes(solution_), writes(direction_), writes(viscous_rows_), row_length_);
  apply_pushes(to, for_density | bodies, launch_particles);
  if (bodies != 0) take_impulses(to, of_estimate | (s.features & with_tension), launch_one, s.searches);
  const auto apply = [&](uint form) {
    to.dispatch({"rub_pairs", form | bodies}, s.launch(form == to_direction ? launch_search : launch_particles),
                reads(s.control), reads(rows_), reads(points_), reads(neighbours_), reads(s.shapes), reads(boundaries_),
                reads(s.mobilities), reads(s.body_drags), reads(pushed_),
                reads(form == to_direction ? direction_ : solution_), updates(viscous_rows_), updates(velocities_),
                writes(partials_), updates(s.impulse_tallies), row_length_);
  };
  const auto search = [&](uint form) {
    to.dispatch({"search_particles", form}, s.launch(launch_search), reads(s.control), updates(viscous_rows_),
                updates(direction_), updates(solution_), writes(partials_));
  };
  const auto measure = [&](int done) {
    if (done == 0) search(measure_residual);
  };
  solve_viscous(to, s, {apply, measure, search, partials_}, iterations);
}

void report_sph(const Control& control, StepReport& report) {
  const SphReport& found = control.sph;
  const float part = control.step.parting_speed * control.step.cells_per_speed;
  const auto result_of = [&](int solve) {
    return SolveResult{static_cast<int>(found.iterations[solve]), found.residuals[solve],
                       found.residuals[solve] <= share_of_tolerance(solve, part) * control.step.tolerance};
  };
  report.pressure = result_of(for_density);
  report.divergence = result_of(for_divergence);
  if (control.step.dt > 0) report.divergence.residual /= control.step.dt;
  report.densities = {found.mean_excess, found.peak, found.pressures, found.squared_pressures};
}

}  // namespace upwell::vulkan
