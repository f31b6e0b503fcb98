#include "vulkan/vulkan_backend.hpp"

#include <cstring>

#include "solver/step.hpp"
#include "vulkan/entry.hpp"
#include "vulkan/mend.hpp"
#include "vulkan/scene_input.hpp"
#include "vulkan/snapshot_solve.hpp"
#include "vulkan/stages.hpp"

namespace upwell::vulkan {

std::unique_ptr<Backend> make_backend(std::shared_ptr<Gpu> gpu, const Scene& scene,
                                      std::shared_ptr<const Layout> layout) {
  return std::make_unique<VulkanBackend>(std::move(gpu), scene, std::move(layout));
}

VulkanBackend::VulkanBackend(std::shared_ptr<Gpu> gpu, const Scene& scene, std::shared_ptr<const Layout> layout,
                             const Tuning& tuning)
    : gpu_(std::move(gpu)),
      layout_(std::move(layout)),
      tuning_(tuning),
      density_(scene.material.density),
      queries_(scene_probes(scene, tank())),
      control_(first_control(scene, tank())),
      state_(*gpu_),
      probes_(gpu_->upload(device_probes(queries_, tank()))),
      readings_(gpu_->upload(std::vector<float>(queries_.size()))),
      budgeter_(control_.level_count),
      mesher_(*gpu_, state_, tank()) {
  control_.small_limit = tuning.small_limit;
  state_.solids = upload_shapes(*gpu_, *layout_);
  for (Flight& flight : flights_) {
    flight.input = gpu_->allocate_on_host(sizeof(StepInput));
    flight.report = gpu_->allocate_on_host(sizeof(Control) + readings_.bytes);
  }
}

void VulkanBackend::set_up() {
  const uint fine_slots = tuning_.tight_pools ? 2 : first_fine_slots(static_cast<double>(arrivals_.blocks()));
  const bool roomy = state_.solids.count > 0 && !tuning_.tight_pools;
  arrivals_.deliver(*gpu_, state_, control_);
  state_.resize_blocks(*gpu_, fine_slots, slots_with_levels(fine_slots), control_);
  // A place in the table costs a thousandth of what a block's samples do.
  state_.resize_solid_table(*gpu_, roomy ? 16 * fine_slots : 1, control_);
  state_.resize_solid_samples(*gpu_, roomy ? fine_slots / 4 : 0, control_);
  gpu_->upload(std::as_bytes(std::span(&control_, 1)), {state_.control});
}

void VulkanBackend::record(Recorder& to, const Plan& plan) const {
  for (const Stage stage : plan.stages) {
    to.add(Section{name_of(stage)});
    switch (stage) {
      case Stage::add_forces:
        add_forces(to, state_);
        break;
      case Stage::project:
        project(to, state_, plan.budget);
        break;
      case Stage::extend_velocity:
        extend_velocity(to, state_);
        break;
      case Stage::correct_density:
        correct_density(to, state_, plan.budget);
        break;
      case Stage::grid_to_particles:
        if (plan.resumes && stage == plan.stages.front()) sample_solids(to, state_, halt_solid_pool_on_path);
        grid_to_particles(to, state_);
        break;
      case Stage::bin_particles:
        bin_particles(to, state_);
        break;
      case Stage::particles_to_grid:
        particles_to_grid(to, state_);
        break;
      case Stage::classify_cells:
        classify_cells(to, state_);
        break;
      case Stage::read_probes:
        if (!queries_.empty()) vulkan::read_probes(to, state_, state_.launch(launch_probes), probes_, readings_);
        break;
    }
  }
}

Recorder VulkanBackend::record(std::span<const Stage> stages, const StepParams& params) const {
  Recorder recorder;
  record(recorder, {{stages.begin(), stages.end()}, budgeter_.budget(params)});
  return recorder;
}

void VulkanBackend::take_off(Flight& flight, std::vector<Stage> stages, bool resumes) {
  Plan plan{std::move(stages), budgeter_.budget(flight.params), resumes};
  if (!flight.job || plan != flight.plan) {
    Recorder to;
    to.add(Copy{{flight.input}, {state_.control, offsetof(Control, step)}, sizeof(StepInput)});
    record(to, plan);
    to.add(Copy{{state_.control}, {flight.report}, sizeof(Control)});
    to.add(Copy{{readings_}, {flight.report, sizeof(Control)}, readings_.bytes});
    if (tuning_.count_work) to = flight.counter.emplace(*gpu_, to).logged();
    flight.job = std::make_unique<Job>(*gpu_, to);
    flight.plan = std::move(plan);
  }
  const StepInput input = step_input(flight.params, tank());
  std::memcpy(flight.input.mapped, &input, sizeof(input));
  flight.job->submit();
}

void VulkanBackend::submit(std::span<const Stage> stages, const StepParams& params) {
  if (!state_.particles.allocation) set_up();
  Flight& flight = flights_[!pending_.empty() && pending_.back() == flights_.data() ? 1 : 0];
  flight.params = params;
  take_off(flight, {stages.begin(), stages.end()}, false);
  pending_.push_back(&flight);
}

void VulkanBackend::land(Flight& flight, StageSeconds& seconds) {
  for (const auto& [stage, time] : flight.job->wait()) seconds[stage] += time;
  std::memcpy(&control_, flight.report.mapped, sizeof(Control));
  if (flight.counter) flight.counter->add_to(work_);
  budgeter_.learn(control_);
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
      take_off(flight, {again, stages.end()}, true);
      land(flight, report.seconds);
    }
    for (Flight* later : pending_) take_off(*later, later->plan.stages, false);
  }

  const float residual = control_.pressure_residual;
  report.pressure = {static_cast<int>(control_.pressure_iterations), residual / tank().cell,
                     residual <= control_.step.tolerance};
  for (const LevelState& level : std::span(control_.levels).first(control_.depth))
    report.level_cells.push_back(level.unknowns);
  report.particles = {control_.particle_count, control_.squared_speeds, std::sqrt(control_.max_squared_speed)};
  report.peak_density = std::bit_cast<float>(control_.peak_density);
  report.probes =
      in_units(queries_, {reinterpret_cast<const float*>(flight.report.mapped + sizeof(Control)), queries_.size()});
  return report;
}

Particles VulkanBackend::particles() {
  const std::size_t count = control_.particle_count;
  const Buffer positions = gpu_->allocate(count * sizeof(vec3));
  const Buffer velocities = gpu_->allocate(count * sizeof(vec3));
  const Buffer ids = gpu_->allocate(count * sizeof(uint));
  Recorder to;
  to.dispatch({"export_particles"}, state_.launch(launch_blocks), reads(state_.control), reads(state_.blocks),
              reads(state_.order), reads(state_.particles), writes(positions), writes(velocities), writes(ids));
  gpu_->run(to);
  return {gpu_->download<Float3>(positions, count), gpu_->download<Float3>(velocities, count),
          gpu_->download<uint>(ids, count)};
}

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

SolveSnapshot VulkanBackend::snapshot_solve() { return vulkan::snapshot_solve(*gpu_, state_, control_, tank().cell); }

}  // namespace upwell::vulkan
