/// Each stage's time against the least that memory and the vector units allow, in a scene too large for any cache.
#include <benchmark/benchmark.h>

#include "cases.hpp"
#include "machine_limits.hpp"
#include "support/scenes.hpp"

namespace upwell {
namespace {

/// The floats that a stage must read and write if each of its passes touches each of its values once.
struct Traffic {
  const char* stage;
  double a_particle;
  double a_wet_cell;
  double a_wet_cell_and_iteration = 0;
};

/// An iteration has four sweeps, a restriction and a correction, which take 22 floats and a seventh more on coarse
/// levels; and 19 for its direction, product and step. The density's solve mostly takes one.
constexpr std::array<Traffic, 6> traffic{{{"particles_to_grid", 15, 7},
                                          {"grid_to_particles", 18, 6},
                                          {"project", 0, 66, 44},
                                          {"correct_density", 0, 65},
                                          {"classify_cells", 0, 26},
                                          {"extend_velocity", 0, 9}}};

/// The transfers' arithmetic for a particle. On each lattice, its place takes 20 operations. Scattering takes 12 for
/// the weights, 10 for the velocities and 16 to add them up, or 20 in all for the density. Gathering takes 22 for each
/// of two fields with their gradients, and the step with its limits and statistics 80.
constexpr std::array<std::pair<const char*, double>, 2> arithmetic{
    {{"particles_to_grid", 4 * 20 + 3 * 38 + 20}, {"grid_to_particles", 3 * (20 + 2 * 22) + 80}}};

void compare_with_limits(benchmark::State& state) {
  for ([[maybe_unused]] const auto run : state) {
    const double bandwidth = bytes_a_second();
    World world(scenes::dam_break(128).time({.step = 1.0 / 512}).build(), {.backend = BackendKind::cpu});
    world.advance(0.25);
    const Profile profile = world.profile();
    const auto particles = static_cast<double>(profile.particle_steps);
    const double iterations =
        static_cast<double>(profile.total_pressure_iterations) / static_cast<double>(profile.substeps);
    for (const auto& [stage, a_particle, a_wet_cell, an_iteration] : traffic) {
      const double bytes = sizeof(float) * (a_particle + (a_wet_cell + an_iteration * iterations) / 8);
      state.counters[std::string("ns a particle: ") + stage] = 1e9 * profile.stage_seconds.at(stage) / particles;
      state.counters[std::string("ns at least: memory: ") + stage] = 1e9 * bytes / bandwidth;
    }
    const double rate = operations_a_second();
    for (const auto& [stage, operations] : arithmetic)
      state.counters[std::string("ns at least: vector units: ") + stage] = 1e9 * operations / rate;
    state.counters["G operations a second"] = rate / 1e9;
    state.counters["GB a second"] = bandwidth / 1e9;
    state.SetIterationTime(profile.step_seconds);
    state.SetLabel(world.device().name);
  }
}

}  // namespace

void add_limit_cases() { benchmark::RegisterBenchmark("limits", compare_with_limits)->Iterations(1)->UseManualTime(); }

}  // namespace upwell
