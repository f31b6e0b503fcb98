#include "cpu/cpu_backend.hpp"

#include <hwy/targets.h>

#include "base/stopwatch.hpp"
#include "cpu/boundary/classify_cells.hpp"
#include "cpu/boundary/extend_velocity.hpp"
#include "cpu/density/correct_density.hpp"
#include "cpu/inventory/merged_solve.hpp"
#include "cpu/pressure/project.hpp"
#include "cpu/pressure/snapshot_solve.hpp"
#include "cpu/probes/probes.hpp"
#include "cpu/sph/find_boundaries.hpp"
#include "cpu/sph/motion.hpp"
#include "cpu/surface/build_surface.hpp"
#include "cpu/transfer/add_forces.hpp"
#include "cpu/transfer/grid_to_particles.hpp"
#include "solver/step.hpp"

namespace upwell::cpu {

std::string instruction_set() {
  const auto best = hwy::SupportedAndGeneratedTargets().front();
  return best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best);
}

double expected_bytes(Method method, double particles, double blocks) {
  // SPH's working copy and solver, and 16 bytes for each place in its lists of neighbours.
  constexpr int floats_for_sph = 30 + 4 * 46;
  const int rows = Page::rows_for(method) + (method == Method::sph ? floats_for_sph : 0);
  // The grid has 23 floats a cell, the solver with its hierarchy 16, and the transfer's tiles about 4.
  constexpr double floats_per_cell = 43;
  // Blocks in reach of the liquid, beyond those that hold it.
  constexpr double margin = 1.4;
  return sizeof(float) * (rows * particles + floats_per_cell * block_cells * margin * blocks);
}

CpuBackend::CpuBackend(const Scene& scene, std::shared_ptr<const Layout> layout)
    : stages_(scene),
      is_sph_(scene.solver.method == Method::sph),
      density_(scene.material.density),
      flip_ratio_(flip_ratio_of(scene.solver)),
      solids_(std::move(layout)),
      store_(scene.solver.method),
      neighbours_(scene.solver.search) {
  grid_.inventory.mode = scene.solver.adaptive;
}

void CpuBackend::add_particles(const ivec3& block, std::span<const Particle> particles) {
  store_.add(block, particles);
}

void CpuBackend::restore(const SavedLiquid& piece) {
  store_.add(piece.particles);
  restored_pressures_.insert(restored_pressures_.end(), piece.pressures.begin(), piece.pressures.end());
  Inventory& inventory = grid_.inventory;
  inventory.arrivals.insert(inventory.arrivals.end(), piece.stocks.begin(), piece.stocks.end());
  inventory.released = piece.released;
}

void CpuBackend::save(const LiquidSink& sink) {
  LiquidCutter cutter(sink);
  for (const Parcel& parcel : store_.held) {
    for (int i = 0; i < parcel.particles.size(); ++i) cutter.add({parcel.block, 0, parcel.particles.get(i)});
  }
  for (int slot = 0; slot < grid_.blocks.size(); ++slot) cutter.add(grid_.blocks.block(slot), grid_.pressure[slot]);
  for (int slot = 0; slot < grid_.inventory.blocks.size(); ++slot) cutter.add(grid_.inventory.copy(slot));
  cutter.finish(grid_.inventory.released);
}

void CpuBackend::submit(std::span<const Stage> stages, const StepParams& params) {
  latest_.seconds.clear();
  finder_is_current_ = false;
  if (params.scenery) solids_.set_scenery(params.scenery);
  for (const Stage stage : stages) {
    if (!stages_.has(stage)) continue;
    const Stopwatch watch;
    run(stage, params);
    latest_.seconds[name_of(stage)] += watch.seconds();
  }
  latest_.particles = store_.stats;
  latest_.flecks = flecks_.totals;
  uncollected_.push_back(latest_);
}

void CpuBackend::run(Stage stage, const StepParams& params) {
  switch (stage) {
    case Stage::add_forces:
      return add_forces(params.dt);
    case Stage::add_tension:
      pulls_ = tension_.add(solids_, params.dt, is_sph_, grid_);
      (is_sph_ ? cloud_.drags : drags_) = pulls_;
      return;
    case Stage::predict_velocity:
      return predict_velocity(params);
    case Stage::solve_viscosity:
      return solve_viscosity(params.dt);
    case Stage::project:
      latest_.pressure = project(params.dt, params.pressure);
      latest_.level_cells.resize(solver_.multigrid().depth());
      for (int i = 0; i < solver_.multigrid().depth(); ++i)
        latest_.level_cells[i] = solver_.multigrid().level(i).unknowns;
      latest_.level_cells.front() += solver_.merged.level.unknowns;
      return;
    case Stage::extend_velocity:
      return extend_velocity();
    case Stage::correct_density:
      correct_density(params.density);
      if (tank().tension > 0) tension_.gather_strays(tank(), params.dt, grid_);
      return;
    case Stage::choose_owners:
      return choose_owners(solids_, params.dt, grid_);
    case Stage::move_inventory:
      return move_inventory(tank(), params.dt, grid_, latest_.inventory);
    case Stage::grid_to_particles:
      return grid_to_particles(params.dt);
    case Stage::feed_inventory:
      latest_.inventory.exchanged = feed_inventory(store_, solids_.scenery().births, grid_);
      return;
    case Stage::emit_particles:
      return store_.add(solids_.scenery().births);
    case Stage::absorb_particles:
      latest_.inventory.exchanged = absorb_particles(tank(), params.dt, store_, grid_.inventory);
      return;
    case Stage::release_particles:
      latest_.inventory.exchanged += release_particles(tank(), params.dt, grid_.inventory, store_);
      return;
    case Stage::take_cells:
      latest_.inventory.exchanged += take_cells(tank(), store_, grid_.inventory);
      return;
    case Stage::bin_particles:
      return bin_particles();
    case Stage::cut_solids:
      return cut_solids();
    case Stage::particles_to_grid:
      return particles_to_grid();
    case Stage::inventory_to_grid:
      return inventory_to_grid(tank(), grid_);
    case Stage::classify_cells:
      latest_.peak_density = classify_cells();
      return;
    case Stage::tally_inventory:
      latest_.inventory.totals = tally_inventory(tank(), grid_.inventory);
      return;
    case Stage::read_probes:
      latest_.probes = read_probes(solids_.scenery().probes);
      return;
    case Stage::step_whitewater:
      return flecks_.step(solids_, grid_, params.flecks);
    default:
      return run_sph(stage, params);
  }
}

void CpuBackend::run_sph(Stage stage, const StepParams& params) {
  const Scenery& scenery = solids_.scenery();
  switch (stage) {
    case Stage::find_neighbours:
      cloud_.sort(store_);
      find_boundaries(solids_, grid_.blocks, cloud_);
      latest_.densities = neighbours_.find(grid_.blocks, cloud_);
      return;
    case Stage::solve_shift:
      return pushes_.find_shifts(params.pressure.tolerance, cloud_);
    case Stage::solve_divergence:
      latest_.divergence = pushes_.run(for_divergence, scenery, tank(), params, cloud_);
      latest_.divergence.residual /= params.dt;
      return;
    case Stage::accelerate_particles:
      return accelerate_particles(solids_, grid_, params.dt, cloud_);
    case Stage::solve_density:
      latest_.pressure = pushes_.run(for_density, scenery, tank(), params, cloud_);
      latest_.impulses = sum_loads(scenery, cloud_);
      return;
    case Stage::pressure_to_grid:
      return pressure_to_grid(cloud_, static_cast<float>(params.dt / tank().cell), grid_);
    case Stage::advect_particles:
      latest_.drained += store_.stats.count;
      advect_particles(solids_, cloud_, params.dt, store_);
      latest_.drained -= store_.stats.count;
      return;
    case Stage::tally_particles:
      // The store keeps its own tally.
      return;
    default:
      throw std::logic_error(std::string("no code for ") + name_of(stage));
  }
}

const ParticleFinder& CpuBackend::finder() {
  if (!finder_is_current_) finder_.update(particles());
  finder_is_current_ = true;
  return finder_;
}

StepReport CpuBackend::collect() {
  StepReport report = std::move(uncollected_.front());
  uncollected_.pop_front();
  return report;
}

void CpuBackend::bin_particles() {
  Inventory& inventory = grid_.inventory;
  if (!inventory.arrivals.empty()) inventory.set_blocks({});
  cpu::bin_particles(store_, tank(),
                     has_band(inventory.mode) ? blocks_for_inventory(tank(), inventory) : std::vector<BlockKey>(),
                     grid_);
  for (const auto& [block, values] : std::exchange(restored_pressures_, {})) {
    if (const int slot = grid_.blocks.find(block); slot != no_block) std::ranges::copy(values, grid_.pressure[slot]);
  }
}

void CpuBackend::particles_to_grid() { cpu::particles_to_grid(store_, solids_, tile_sums_, grid_); }

double CpuBackend::classify_cells() {
  const double peak_density = cpu::classify_cells(solids_, grid_, solver_.matrix());
  if (grid_.inventory.mode == Adaptive::full) assemble_merged(tank(), grid_, solver_);
  fill_empty_faces(grid_);
  return peak_density;
}

void CpuBackend::add_forces(double dt) { cpu::add_forces(solids_, dt, grid_); }

void CpuBackend::predict_velocity(const StepParams& params) {
  SolveOptions rough = params.pressure;
  rough.tolerance *= prediction_slack;
  viscosity_.keep_forces(grid_);
  cpu::project(solids_, params.dt, rough, pulls_, solver_, grid_, drags_);
  cpu::extend_velocity(solids_, &grid_.velocity, grid_);
}

void CpuBackend::solve_viscosity(double dt) {
  latest_.viscosity = is_sph_ ? sph_viscosity_.solve(solids_.scenery(), tank(), dt, pulls_, cloud_)
                              : viscosity_.solve(solids_, dt, grid_, drags_);
  std::vector<Wrench>& drags = is_sph_ ? cloud_.drags : drags_;
  std::ranges::transform(pulls_, drags, drags.begin(), sum_of);
}

SolveResult CpuBackend::project(double dt, const SolveOptions& options) {
  return cpu::project(solids_, dt, options, drags_, solver_, grid_, latest_.impulses);
}

void CpuBackend::extend_velocity() {
  cpu::extend_velocity(solids_, tank().viscosity > 0 ? &grid_.viscous_velocity : nullptr, grid_);
}

void CpuBackend::correct_density(const DensityOptions& options) {
  cpu::correct_density(solids_, options, solver_, grid_);
}

void CpuBackend::grid_to_particles(double dt) {
  const std::uint64_t before = store_.stats.count;
  cpu::grid_to_particles(grid_, solids_, {dt, flip_ratio_}, store_);
  latest_.drained += before - store_.stats.count;
}

std::vector<double> CpuBackend::read_probes(std::span<const ProbeQuery> queries) {
  std::vector<double> values(queries.size());
  parallel_for(values.size(), Schedule::even, [&](int i) { values[i] = read_probe(queries[i]); });
  return values;
}

double CpuBackend::read_probe(const ProbeQuery& query) const {
  const auto& [kind, position, in_tank, earlier] = query;
  if (!in_tank) return 0;
  if (kind == ProbeKind::height) return read_height(grid_, solids_, position) * tank().cell;
  if (!is_wet(grid_, tank(), position)) return 0;
  if (kind == ProbeKind::pressure) return read_pressure(grid_, tank(), earlier) * density_;
  return glm::length(read_velocity(grid_, tank(), position));
}

std::vector<BlockSnapshot> CpuBackend::snapshot_grid() {
  std::vector<BlockSnapshot> blocks(grid_.blocks.size());
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    blocks[slot].block = grid_.blocks.block(slot);
    for (int i = 0; i < block_cells; ++i) {
      blocks[slot].cells[i] = {grid_.surface_distance[slot][i], grid_.pressure[slot][i], grid_.velocity.at({slot, i}),
                               grid_.weight.at({slot, i}), grid_.open_fraction.at({slot, i})};
    }
  });
  return blocks;
}

std::vector<SavedStocks> CpuBackend::snapshot_inventory() {
  std::vector<SavedStocks> blocks(grid_.inventory.blocks.size());
  parallel_for(blocks.size(), Schedule::even, [&](int slot) { blocks[slot] = grid_.inventory.copy(slot); });
  return blocks;
}

SolveSnapshot CpuBackend::snapshot_solve() {
  return cpu::snapshot_solve(solver_, grid_, tank(), solids_.layout().has_sources());
}

SurfaceMesh CpuBackend::build_surface(const SurfaceOptions& options) {
  return cpu::build_surface(grid_, store_, solids_, options);
}

}  // namespace upwell::cpu
