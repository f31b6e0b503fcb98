/// Time by stage, time and memory a particle, and pressure iterations.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <fstream>

#include "cases.hpp"
#include "support/scenes.hpp"

namespace upwell {
namespace {

/// Returns freed memory to the system, and restarts the kernel's record of the peak.
void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

/// Of the whole process.
double peak_bytes() {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return 1024 * kibibytes;
}

/// Runs a scene to its end, and meshes each frame if the scene's output asks for that.
void simulate(benchmark::State& state, const Scene& scene, int threads) try {
  for ([[maybe_unused]] const auto run : state) {
    forget_peak_memory();
    World world(scene, {.backend = BackendKind::cpu, .threads = threads});
    for (int frame = 0; frame < scene.time.last_frame(); ++frame) {
      world.advance();
      if (scene.output.surface) benchmark::DoNotOptimize(world.surface());
    }
    const Profile profile = world.profile();
    const auto particles = static_cast<double>(world.stats().particles);
    const auto substeps = static_cast<double>(profile.substeps);
    const auto nanoseconds = [&](double seconds) { return 1e9 * seconds / (particles * substeps); };
    state.SetIterationTime(profile.step_seconds);
    state.SetLabel(fmt::format("{} particles, {} substeps, {} threads of {}", particles, substeps,
                               world.device().threads, world.device().name));
    benchmark::UserCounters& figures = state.counters;
    figures["bytes a particle, whole process"] = peak_bytes() / particles;
    figures["ms a substep"] = 1e3 * profile.step_seconds / substeps;
    if (scene.output.surface) figures["ms to mesh a frame"] = 1e3 * profile.surface_seconds / scene.time.last_frame();
    figures["ns a particle"] = nanoseconds(profile.step_seconds);
    for (const auto& [stage, seconds] : profile.stage_seconds)
      figures["ns a particle: " + stage] = nanoseconds(seconds);
    figures["pressure iterations, mean"] = static_cast<double>(profile.pressure_iterations) / substeps;
    figures["pressure iterations, most"] = profile.peak_pressure_iterations;
    figures["pressure solves capped"] = static_cast<double>(profile.capped_solves);
  }
} catch (const Error& error) {
  state.SkipWithError(error.what());
}

void add(const std::string& name, const SceneBuilder& scene, int threads = 0) {
  benchmark::RegisterBenchmark(("cpu/" + name).c_str(), simulate, scene.build(), threads)
      ->Iterations(1)
      ->UseManualTime();
}

}  // namespace

void add_cpu_cases() {
  const TimeOptions one_second{.duration = 1, .fps = 16, .step = 1.0 / 256};
  add("dam_break/apic", scenes::dam_break(64).time(one_second));
  add("dam_break/flip", scenes::dam_break(64).time(one_second).solver({.method = Method::flip}));
  add("dam_break/one_thread", scenes::dam_break(64).time(one_second), 1);
  add("dam_break/four_million", scenes::dam_break(128).time({.duration = 1, .fps = 16}));
  add("falling_block", scenes::falling_block(0.0125).time({.duration = 1}).output({.surface = false}));
  for (const int resolution : {32, 64, 128, 256}) {
    const TimeOptions start{.duration = 0.2, .fps = 30};
    add(fmt::format("growth/{}", resolution), scenes::dam_break(resolution).time(start).output({.surface = false}));
  }
}

}  // namespace upwell
