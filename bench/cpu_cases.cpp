/// Time by stage, time and memory a particle, and pressure iterations.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <fstream>
#include <numbers>

#include "base/stopwatch.hpp"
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
    figures["pressure iterations, mean"] = static_cast<double>(profile.total_pressure_iterations) / substeps;
    figures["pressure iterations, most"] = profile.peak_pressure_iterations;
    figures["pressure solves capped"] = static_cast<double>(profile.capped_solves);
  }
} catch (const Error& error) {
  state.SkipWithError(error.what());
}

/// A lumpy ball of about this many triangles, 0.3 m across.
Mesh boulder(int triangles) {
  const auto rows = static_cast<std::uint32_t>(std::sqrt(triangles / 4.0));
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < 2 * rows * (rows + 1); ++i) {
    const std::uint32_t row = i / (2 * rows);
    const double down = std::numbers::pi * row / rows;
    const double around = std::numbers::pi * (i % (2 * rows)) / rows;
    const double ring = row % rows == 0 ? 0 : std::sin(down);
    const double radius = 0.15 + 0.015 * ring * std::sin(5 * down) * std::sin(4 * around);
    mesh.vertices.push_back({static_cast<float>(radius * ring * std::cos(around)),
                             static_cast<float>(radius * std::cos(down)),
                             static_cast<float>(radius * ring * std::sin(around))});
    const std::uint32_t next = row * 2 * rows + (i + 1) % (2 * rows);
    if (row < rows)
      mesh.triangles.insert(mesh.triangles.end(), {{i, next, next + 2 * rows}, {i, next + 2 * rows, i + 2 * rows}});
  }
  return Mesh(std::move(mesh));
}

/// What moving solids add to the dam break. The worlds take turns, so that they share the machine's moods.
void compare_solids(benchmark::State& state) {
  const SceneBuilder plain = scenes::dam_break(64).time({.fps = 16, .step = 1.0 / 256}).solver({.tolerance = 1e-3});
  const Sine sway{.amplitude = {0.05, 0, 0}, .angle = {0, 30, 0}};
  SceneBuilder boxes = plain;
  for (int i = 0; i < 32; ++i) {
    const auto [column, row] = std::div(i % 16, 4);
    const Vec3 place{0.14 + 0.24 * column, i < 16 ? 0.1 : 0.3, 0.14 + 0.24 * row};
    boxes.add(
        Solid{.shape = Shape(Box{{-0.04, -0.04, -0.04}, {0.04, 0.04, 0.04}}).with_position(place), .motion = sway});
  }
  const auto with_mesh = [&](int triangles) {
    return SceneBuilder(plain)
        .add(Solid{.shape = Shape(boulder(triangles)).with_position({0.6, 0.2, 0.5}), .motion = sway})
        .build();
  };
  const WorldOptions options{.backend = BackendKind::cpu};
  for ([[maybe_unused]] const auto run : state) {
    std::array worlds{World(plain.build(), options), World(with_mesh(100'000), options), World(boxes.build(), options)};
    for (int frame = 0; frame < 3 * 16; ++frame) worlds[frame % 3].advance();
    const double base = worlds[0].profile().step_seconds;
    state.SetIterationTime(base);
    state.counters["% added by 100,000 triangles"] = 100 * (worlds[1].profile().step_seconds / base - 1);
    state.counters["% added by 32 boxes"] = 100 * (worlds[2].profile().step_seconds / base - 1);
    const Scene large = with_mesh(1'000'000);
    const Stopwatch watch;
    const World world(large, options);
    state.counters["s to set up a million triangles"] = watch.seconds();
  }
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
  benchmark::RegisterBenchmark("cpu/moving_solids", compare_solids)->Iterations(1)->UseManualTime();
  for (const int resolution : {32, 64, 128, 256}) {
    const TimeOptions start{.duration = 0.2, .fps = 30};
    add(fmt::format("growth/{}", resolution), scenes::dam_break(resolution).time(start).output({.surface = false}));
  }
}

}  // namespace upwell
