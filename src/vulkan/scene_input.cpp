#include "vulkan/scene_input.hpp"

#include <bit>

#include "solver/owners.hpp"
#include "solver/step.hpp"
#include "solver/sweep_weight.hpp"
#include "solver/viscosity.hpp"

namespace upwell::vulkan {
namespace {

ivec3 nearest_cell(const Tank& tank, const dvec3& world) {
  return glm::clamp(glm::round(tank.to_cells(world)), dvec3(0), dvec3(tank.cells));
}

TankInput tank_input(const Tank& tank) {
  const ivec3 zero_cell = nearest_cell(tank, dvec3(0));
  return {.cells = tank.cells,
          .seeds = tank.seeds,
          .last_width = tank.extent - dvec3(tank.cells - 1),
          .up_axis = tank.up_axis,
          .no_slip = tank.slip ? 0U : 1U,
          .cell = static_cast<float>(tank.cell),
          .zero_cell = zero_cell,
          .zero_corner = tank.to_world(zero_cell)};
}

uint features_of(const Layout& layout) {
  const auto& [solids, drains, force_fields, inlets] = layout.scenery().ranges;
  const auto is_formula = [](const PlacedShape& shape) { return shape.kind != shape_mesh; };
  const bool formulas = std::ranges::any_of(std::span(layout.scenery().shapes).first(force_fields), is_formula);
  return (solids > 0 ? with_solids : 0) | (formulas ? with_formulas : 0) |
         (layout.meshes().nodes.size() > 1 ? with_meshes : 0) | (layout.has(shape_thin) ? with_thin_walls : 0) |
         (drains > solids ? with_drains : 0) | (force_fields > drains ? with_force_fields : 0) |
         (inlets > force_fields ? with_inlets : 0) | (layout.scenery().bodies.empty() ? 0 : with_bodies) |
         (layout.tank().viscosity > 0 ? with_viscosity : 0) | (layout.tank().tension > 0 ? with_tension : 0);
}

}  // namespace

Control first_control(const Scene& scene, const Layout& layout) {
  const Tank& tank = layout.tank();
  Control control{};
  control.launches[launch_one] = launch_of(1, 1);
  control.tank = tank_input(tank);
  control.affine = scene.solver.method == Method::apic ? 1 : 0;
  control.flip_ratio = flip_ratio_of(scene.solver);
  // Down to 4³ cells, which is sure to be a bottom.
  control.level_count = 1 + static_cast<int>(std::bit_width(static_cast<uint>(largest(tank.cells) - 1) / 4));
  control.has_inventory = scene.solver.adaptive != Adaptive::off ? 1 : 0;
  control.merged_level = scene.solver.adaptive == Adaptive::full ? 1 : 0;
  control.level_count = std::max(control.level_count, 1 + static_cast<int>(control.has_inventory));
  control.small_limit = small_unknowns;
  for (int level = 0; level <= last_doubling; ++level) {
    for (int sweep = 0; sweep < sweeps_on(level); ++sweep)
      control.sweep_weights[level][sweep] = sweep_weight(sweep, sweeps_on(level));
  }
  return control;
}

uint solver_features(const SolverOptions& solver) {
  if (solver.method == Method::sph) return with_sph | (solver.search == Search::tree ? with_tree : 0);
  const Adaptive mode = solver.adaptive;
  return (mode != Adaptive::off ? with_inventory : 0) | (has_band(mode) ? with_band : 0) |
         (mode == Adaptive::full ? with_merged : 0);
}

StepInput step_input(const StepParams& params, const Tank& tank, bool sph) {
  const DensityOptions& density = params.density;
  return {.kick = params.scenery->gravity * params.dt,
          .against_gravity = params.scenery->against_gravity(),
          .dt = static_cast<float>(params.dt),
          .births = static_cast<uint>(params.scenery->births.size()),
          .cells_per_speed = static_cast<float>(params.dt / tank.cell),
          // Rounded down, so that a solve which meets it also meets the one asked for.
          .tolerance = std::nextafter(static_cast<float>(params.pressure.tolerance * (sph ? 1 : tank.cell)), 0.0F),
          .max_iterations = static_cast<uint>(params.pressure.max_iterations),
          .plain_sweeps = params.pressure.method == PressureSolver::relaxation ? 1U : 0U,
          .density_iterations = static_cast<uint>(density.max_iterations),
          .density_rate = density.rate,
          .max_density_error = density.max_error,
          .density_tolerance = density.tolerance,
          .density_reduction = density.reduction,
          .max_shift = density.max_shift,
          .parting_speed = static_cast<float>(params.scenery->parting_speed(tank)),
          .given_speed = static_cast<float>(params.scenery->given_speed(tank)),
          .viscosity = tank.viscosity_in_cells(params.dt),
          .tension = tank.tension_in_cells(params.dt),
          .flecks = params.flecks};
}

void upload_meshes(Gpu& gpu, const MeshFields& meshes, State& state, Control& steering) {
  state.meshes = {gpu.upload(meshes.nodes), gpu.upload(meshes.bricks), gpu.upload(meshes.cast_nodes),
                  gpu.upload(meshes.cast_corners)};
  const auto address = [&state](int array) { return std::bit_cast<uvec2>(state.meshes[array].address); };
  steering.meshes = {address(0), address(1), address(2), address(3)};
}

void upload_scenery(Gpu& gpu, const Layout& layout, State& state, Control& steering) {
  const Scenery& scenery = layout.scenery();
  // Once particles have come or gone, their tickets are counted in every substep.
  state.features = features_of(layout) | (state.has(with_inlets | with_drains | with_band) ? with_inlets : 0) |
                   (state.features & (with_inventory | with_band | with_merged | with_sph | with_tree));
  state.has_sources = layout.has_sources();
  steering.launches[launch_probes] = launch_of(scenery.probes.size(), 1);
  steering.ranges = scenery.ranges;
  steering.body_count = scenery.bodies.size();
  state.shapes = gpu.upload(scenery.shapes);
  state.mobilities = gpu.upload(scenery.bodies);
  state.searches = gpu.allocate(scenery.bodies.size() * sizeof(BodySearch));
  state.impulses = gpu.upload(std::vector<Wrench>(scenery.impulse_count()));
  state.drags = gpu.upload(std::vector<Wrench>(scenery.impulse_count()));
  state.body_drags = gpu.allocate(scenery.bodies.size() * sizeof(BodyDrag));
  state.impulse_tallies = gpu.upload(std::vector<Tally>(std::size_t{6} * impulse_bins * scenery.impulse_count()));
  state.probes = gpu.upload(device_probes(scenery.probes, layout.tank()));
  state.readings = gpu.upload(std::vector<float>(scenery.probes.size()));
}

std::vector<DeviceProbe> device_probes(std::span<const ProbeQuery> queries, const Tank& tank) {
  std::vector<DeviceProbe> probes;
  for (const auto& [kind, position, in_tank, earlier] : queries) {
    const ivec3 cell = glm::min(ivec3(position), tank.cells - 1);
    probes.push_back({in_tank ? static_cast<int>(kind) : -1, cell, position - dvec3(cell), earlier - dvec3(cell)});
  }
  return probes;
}

}  // namespace upwell::vulkan
