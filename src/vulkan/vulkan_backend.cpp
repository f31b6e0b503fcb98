#include "vulkan/vulkan_backend.hpp"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "solver/copy_particles.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"
#include "vulkan/entry.hpp"
#include "vulkan/inventory.hpp"
#include "vulkan/mend.hpp"
#include "vulkan/save_liquid.hpp"
#include "vulkan/scene_input.hpp"
#include "vulkan/snapshot_solve.hpp"
#include "vulkan/stages.hpp"
#include "vulkan/viscosity.hpp"

namespace upwell::vulkan {

namespace {

std::size_t total_bytes(std::span<const Buffer> buffers) {
  std::size_t bytes = 0;
  for (const Buffer& buffer : buffers) bytes += buffer.bytes;
  return bytes;
}

DeviceBuffers for_host(const DeviceLiquid& liquid) {
  const auto of = [](const Buffer& buffer, bool used) {
    return used && buffer.allocation ? DeviceBuffer{handle_of(buffer), buffer.address} : DeviceBuffer();
  };
  const bool mesh = liquid.triangle_count > 0;
  return {of(liquid.positions, true),  of(liquid.normals, mesh),
          of(liquid.velocities, true), of(liquid.ids, !mesh),
          of(liquid.triangles, mesh),  liquid.vertex_count,
          liquid.triangle_count,       std::make_shared<DeviceLiquid>(liquid)};
}

/// Returns the end of what it wrote.
template <class T>
std::byte* write_to(std::byte* place, const std::vector<T>& values) {
  return std::ranges::copy(std::as_bytes(std::span(values)), place).out;
}

}  // namespace

std::unique_ptr<Backend> make_backend(std::shared_ptr<Gpu> gpu, const Scene& scene,
                                      std::shared_ptr<const Layout> layout) {
  return std::make_unique<VulkanBackend>(std::move(gpu), scene, std::move(layout));
}

DeviceBuffers particle_buffers(Backend& backend) {
  return for_host(static_cast<VulkanBackend&>(backend).resident_particles());
}

DeviceBuffers surface_buffers(Backend& backend, const SurfaceOptions& options) {
  return for_host(static_cast<VulkanBackend&>(backend).resident_surface(options));
}

VulkanBackend::VulkanBackend(std::shared_ptr<Gpu> gpu, const Scene& scene, std::shared_ptr<const Layout> layout,
                             const Tuning& tuning)
    : gpu_(std::move(gpu)),
      layout_(std::move(layout)),
      tuning_(tuning),
      density_(scene.material.density),
      stages_(scene),
      scenery_(layout_, &layout_->scenery()),
      arrivals_(scene.solver.method),
      control_(first_control(scene, *layout_)),
      state_(*gpu_),
      budgeter_(control_.level_count),
      sph_(*gpu_, state_),
      flecks_(*gpu_, state_, scene.whitewater),
      mesher_(*gpu_, state_, tank()),
      finder_(*gpu_) {
  control_.small_limit = tuning.small_limit;
  state_.features = solver_features(scene.solver);
  upload_meshes(*gpu_, layout_->meshes(), state_, control_);
  upload_scenery(*gpu_, *layout_, state_, control_);
  size_flights();
}

void VulkanBackend::set_layout(std::shared_ptr<const Layout> layout) {
  if (&layout->meshes() != &layout_->meshes()) upload_meshes(*gpu_, layout->meshes(), state_, control_);
  layout_ = std::move(layout);
  scenery_ = {layout_, &layout_->scenery()};
  upload_scenery(*gpu_, *layout_, state_, control_);
  state_.fit_features(*gpu_, control_);
  gpu_->upload(std::as_bytes(std::span(&control_, 1)), {state_.control});
  size_flights();
}

void VulkanBackend::move_particles(std::span<const Birth> moves) {
  Recorder to;
  to.dispatch({"move_particles"}, groups_for(control_.ticket_count), reads(state_.control),
              reads(gpu_->upload(std::vector(moves.begin(), moves.end()))), updates(state_.particles),
              updates(state_.tickets), static_cast<uint>(moves.size()));
  gpu_->run(to);
}

void VulkanBackend::size_flights() {
  for (Flight& flight : flights_) {
    flight.job.reset();
    flight.input = gpu_->allocate_on_host(sizeof(StepInput) + total_bytes(changing_inputs()));
    flight.births = gpu_->allocate_on_host(0);
    flight.report = gpu_->allocate_on_host(total_bytes(outputs()));
  }
}

std::vector<Buffer> VulkanBackend::changing_inputs() const {
  if (!state_.has_sources && !state_.has(with_force_fields)) return {};
  return {state_.shapes, state_.mobilities, state_.probes};
}

void VulkanBackend::set_up() {
  arrivals_.deliver(*gpu_, state_, control_, tuning_.tight_pools);
  gpu_->upload(std::as_bytes(std::span(&control_, 1)), {state_.control});
}

void VulkanBackend::record(Recorder& to, const Plan& plan, const Buffer& births) const {
  for (const Stage stage : plan.stages) {
    if (!stages_.has(stage)) continue;
    to.add(Section{name_of(stage)});
    switch (stage) {
      case Stage::add_forces:
        add_forces(to, state_);
        break;
      case Stage::add_tension:
        add_tension(to, state_);
        break;
      case Stage::predict_velocity:
        predict_velocity(to, state_, plan.budget);
        break;
      case Stage::solve_viscosity:
        state_.has(with_sph) ? sph_.record(to, stage, plan.budget, false)
                             : solve_grid_viscosity(to, state_, plan.budget);
        break;
      case Stage::project:
        project(to, state_, plan.budget);
        break;
      case Stage::extend_velocity:
        extend_velocity(to, state_, state_.viscous_velocity);
        break;
      case Stage::correct_density:
        correct_density(to, state_, plan.budget);
        if (state_.has(with_tension)) gather_strays(to, state_);
        break;
      case Stage::choose_owners:
        choose_owners(to, state_);
        break;
      case Stage::move_inventory:
        move_inventory(to, state_);
        break;
      case Stage::grid_to_particles:
        grid_to_particles(to, state_);
        break;
      case Stage::feed_inventory:
        feed_inventory(to, state_);
        break;
      case Stage::emit_particles:
        emit_particles(to, state_, births);
        break;
      case Stage::absorb_particles:
        absorb_particles(to, state_);
        break;
      case Stage::release_particles:
        release_particles(to, state_);
        break;
      case Stage::take_cells:
        take_cells(to, state_);
        break;
      case Stage::bin_particles:
        bin_particles(to, state_, births);
        break;
      case Stage::cut_solids:
        cut_solids(to, state_);
        break;
      case Stage::particles_to_grid:
        particles_to_grid(to, state_);
        break;
      case Stage::inventory_to_grid:
        inventory_to_grid(to, state_);
        break;
      case Stage::classify_cells:
        classify_cells(to, state_);
        break;
      case Stage::tally_inventory:
        tally_inventory(to, state_);
        break;
      case Stage::read_probes:
        if (state_.probes.bytes == 0) break;
        vulkan::read_probes(to, state_, state_.launch(launch_probes), state_.probes, state_.readings);
        break;
      case Stage::step_whitewater:
        flecks_.record(to);
        break;
      default:
        sph_.record(to, stage, plan.budget, plan.reorders);
    }
  }
}

Recorder VulkanBackend::record(std::span<const Stage> stages, const StepParams& params) const {
  Recorder recorder;
  record(recorder, {{stages.begin(), stages.end()}, budgeter_.budget(params)}, flights_[0].births);
  return recorder;
}

void VulkanBackend::make_room_for_births(Flight& flight) {
  const std::size_t births = flight.params.scenery->births.size();
  if (births > 0) state_.features |= with_inlets;
  if (births * sizeof(Birth) > flight.births.bytes) {
    flight.job.reset();
    flight.births = gpu_->allocate_on_host(2 * births * sizeof(Birth));
  }
  std::size_t needed = control_.particle_count + births;
  for (const Flight* earlier : pending_) needed += earlier->params.scenery->births.size();
  if (needed <= state_.particle_places) return;
  if (needed > most_particles) {
    throw SimulationError(
        fmt::format("the inlets have brought the liquid to the {} million particles that the vulkan back end can hold; "
                    "use larger cells, a drain or the cpu back end",
                    most_particles / 1'000'000));
  }
  state_.resize_particles(*gpu_,
                          std::min(tuning_.tight_pools ? needed : needed + needed / 2 + 16 * births, most_particles));
}

void VulkanBackend::write_input(const Flight& flight) const {
  const Scenery& scenery = *flight.params.scenery;
  std::byte* place =
      write_to(flight.input.mapped, std::vector{step_input(flight.params, tank(), state_.has(with_sph))});
  write_to(flight.births.mapped, scenery.births);
  if (changing_inputs().empty()) return;
  place = write_to(place, scenery.shapes);
  place = write_to(place, scenery.bodies);
  write_to(place, device_probes(scenery.probes, tank()));
}

void VulkanBackend::take_off(Flight& flight, std::vector<Stage> stages) {
  Plan plan{std::move(stages), budgeter_.budget(flight.params), state_.particle_places, state_.features};
  if (plan.stages.front() == Stage::find_neighbours) plan.reorders = sph_.prepare(control_, tuning_.tight_pools);
  flecks_.prepare(control_);
  if (!flight.job || plan != flight.plan) {
    Recorder to;
    to.add(Copy{{flight.input}, {state_.control, offsetof(Control, step)}, sizeof(StepInput)});
    for (std::size_t offset = sizeof(StepInput); const Buffer& input : changing_inputs()) {
      to.add(Copy{{flight.input, std::exchange(offset, offset + input.bytes)}, {input}, input.bytes});
    }
    record(to, plan, flight.births);
    for (std::size_t offset = 0; const Buffer& output : outputs()) {
      to.add(Copy{{output}, {flight.report, std::exchange(offset, offset + output.bytes)}, output.bytes});
    }
    if (tuning_.count_work) to = flight.counter.emplace(*gpu_, to).logged();
    flight.job = std::make_unique<Job>(*gpu_, to);
    flight.plan = std::move(plan);
  }
  write_input(flight);
  flight.job->submit();
}

void VulkanBackend::submit(std::span<const Stage> stages, const StepParams& params) {
  if (!state_.particles.allocation) set_up();
  Flight& flight = flights_[!pending_.empty() && pending_.back() == flights_.data() ? 1 : 0];
  finder_.outdate();
  flight.params = params;
  if (params.scenery) scenery_ = params.scenery;
  flight.params.scenery = scenery_;
  make_room_for_births(flight);
  take_off(flight, {stages.begin(), stages.end()});
  pending_.push_back(&flight);
}

void VulkanBackend::land(Flight& flight, StageSeconds& seconds) {
  for (const auto& [stage, time] : flight.job->wait()) seconds[stage] += time;
  std::memcpy(&control_, flight.report.mapped, sizeof(Control));
  if (flight.counter) flight.counter->add_to(work_);
  budgeter_.learn(control_);
  if (state_.has(with_sph)) sph_.learn(control_, flight.plan.reorders);
}

StepReport VulkanBackend::collect() {
  Flight& flight = *pending_.front();
  pending_.pop_front();
  StepReport report;
  land(flight, report.seconds);
  if (control_.halted != 0) {
    while (control_.halted != 0) {
      ++work_.host_waits;
      // A later flight has found every launch turned off. Without the jobs, old pools can be freed.
      for (Flight& any : flights_) any.job.reset();
      const std::vector<Stage>& stages = flight.plan.stages;
      const auto again = std::ranges::find(stages, mend(*gpu_, state_, control_));
      gpu_->upload(std::as_bytes(std::span(&control_, 1)), {state_.control});
      take_off(flight, {again, stages.end()});
      land(flight, report.seconds);
    }
    for (Flight* later : pending_) take_off(*later, later->plan.stages);
  }

  const float residual = control_.pressure_residual;
  report.pressure = {static_cast<int>(control_.pressure_iterations), residual / tank().cell,
                     residual <= control_.step.tolerance, control_.squeezed / double{squeeze_steps}};
  for (const LevelState& level : std::span(control_.levels).first(control_.depth))
    report.level_cells.push_back(level.unknowns);
  if (state_.has(with_sph)) report_sph(control_, report);
  if (state_.has(with_viscosity))
    report.viscosity = {.iterations = static_cast<int>(control_.viscous.iterations),
                        .converged = control_.viscous.converged != 0};
  report.flecks = control_.flecks;
  report.particles = {control_.particle_count, control_.squared_speeds, std::sqrt(control_.max_squared_speed)};
  report.inventory = report_of(control_.inventory);
  report.peak_density = std::bit_cast<float>(control_.peak_density);
  report.drained = control_.drained;
  const auto* impulses = reinterpret_cast<const Wrench*>(flight.report.mapped + sizeof(Control));
  report.impulses.assign(impulses, impulses + scenery_->impulse_count());
  const auto* readings = reinterpret_cast<const float*>(impulses + report.impulses.size());
  report.probes = in_units(scenery_->probes, {readings, scenery_->probes.size()});
  return report;
}

DeviceLiquid VulkanBackend::resident_particles() {
  DeviceLiquid liquid = exported_.take(*gpu_, state_.particle_places, 0);
  Recorder to;
  to.add(Fill{liquid.positions, std::bit_cast<uint>(std::numeric_limits<float>::quiet_NaN())});
  to.dispatch({"export_particles"}, state_.launch(launch_blocks), reads(state_.control), reads(state_.blocks),
              reads(state_.order), reads(state_.particles), writes(liquid.positions), writes(liquid.velocities),
              writes(liquid.ids));
  gpu_->run(to);
  return liquid;
}

DeviceFinder& VulkanBackend::finder() {
  if (!finder_.is_current()) finder_.update(resident_particles(), tank().world_bounds());
  return finder_;
}

Particles VulkanBackend::particles() {
  const DeviceLiquid liquid = resident_particles();
  // A bake needs no second copy of its particles to stay on the device.
  exported_ = {};
  const std::size_t count = liquid.vertex_count;
  const std::vector<uint> vacant = gpu_->download<uint>(state_.vacant, count / 32);
  const auto held = [&vacant](auto values) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if ((vacant[i / 32] >> i % 32 & 1) == 0) values[kept++] = values[i];
    }
    values.resize(kept);
    return values;
  };
  return {held(gpu_->download<Float3>(liquid.positions, count)), held(gpu_->download<Float3>(liquid.velocities, count)),
          held(gpu_->download<uint>(liquid.ids, count))};
}

void VulkanBackend::copy_particles(const ParticleArrays& arrays) { upwell::copy_particles(particles(), arrays); }

SurfaceMesh VulkanBackend::build_surface(const SurfaceOptions& options) {
  const DeviceLiquid mesh = resident_surface(options);
  const auto each_vertex = [&](const Buffer& buffer) { return gpu_->download<Float3>(buffer, mesh.vertex_count); };
  return {each_vertex(mesh.positions), each_vertex(mesh.normals), each_vertex(mesh.velocities),
          gpu_->download<Triangle>(mesh.triangles, mesh.triangle_count)};
}

std::vector<BlockSnapshot> VulkanBackend::snapshot_grid() {
  const std::size_t count = control_.levels[1].first_slot - 1;
  const auto blocks = gpu_->download<Block>(state_.blocks, count, 1);
  const auto distance = gpu_->download<float>(state_.surface_distance, count * block_cells, block_cells);
  const auto pressure = gpu_->download<float>(state_.pressure, state_.pressure.bytes / sizeof(float));
  const auto velocity = gpu_->download<vec3>(state_.velocity, count * block_cells, block_cells);
  const auto weight = gpu_->download<vec3>(state_.weight, count * block_cells, block_cells);
  const auto open = gpu_->download<vec3>(state_.open_fraction, count * block_cells, block_cells);
  std::vector<BlockSnapshot> snapshots(count);
  for (std::size_t i = 0; i < count * block_cells; ++i) {
    const Block& block = blocks[i / block_cells];
    // The pressure still lies where the last solve left it.
    const std::size_t kept = std::size_t{block.kept} * block_cells + i % block_cells;
    snapshots[i / block_cells].block = block.at;
    snapshots[i / block_cells].cells[i % block_cells] = {distance[i], block.kept != 0 ? pressure[kept] : 0, velocity[i],
                                                         weight[i], open[i]};
  }
  return snapshots;
}

std::vector<SavedStocks> VulkanBackend::snapshot_inventory() { return download_stocks(*gpu_, state_, control_); }

std::vector<InventoryFlows> VulkanBackend::snapshot_flows() { return download_flows(*gpu_, state_, control_); }

void VulkanBackend::save(const LiquidSink& sink) { save_liquid(*gpu_, state_, control_, sink); }

std::vector<double> VulkanBackend::read_probes(std::span<const ProbeQuery> queries) {
  const Buffer readings = gpu_->allocate(queries.size() * sizeof(float));
  Recorder to;
  vulkan::read_probes(to, state_, static_cast<uint>(queries.size()), gpu_->upload(device_probes(queries, tank())),
                      readings);
  gpu_->run(to);
  return in_units(queries, gpu_->download<float>(readings, queries.size()));
}

std::vector<double> VulkanBackend::in_units(std::span<const ProbeQuery> queries,
                                            std::span<const float> readings) const {
  std::vector<double> values(readings.begin(), readings.end());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (queries[i].kind == ProbeKind::height) values[i] *= tank().cell;
    if (queries[i].kind == ProbeKind::pressure) values[i] *= density_;
  }
  return values;
}

SolveSnapshot VulkanBackend::snapshot_solve() { return vulkan::snapshot_solve(*gpu_, state_, control_, tank()); }

}  // namespace upwell::vulkan
