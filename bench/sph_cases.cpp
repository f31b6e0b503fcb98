/// SPH with either search for neighbours, and queries on the sphere tree. docs/sph.md explains the cases.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <random>

#include "base/stopwatch.hpp"
#include "cases.hpp"
#include "support/scenes.hpp"

namespace upwell {
namespace {

/// The example's first second or, on a software driver, the second of two short frames.
void time_sph(benchmark::State& state, BackendKind backend, Search search) try {
  for ([[maybe_unused]] const auto once : state) {
    World world(SceneBuilder({1.6, 1, 0.6})
                    .cell(0.02)
                    .solver({.method = Method::sph, .search = search})
                    .liquid(Box{{0, 0, 0}, {0.42, 0.4, 0.6}})
                    .build(),
                {.backend = backend});
    // This compiles the pipelines.
    world.advance(0.005);
    const Profile before = world.profile();
    for (int frame = world.device().kind == "software" ? 1 : 60; frame > 0; --frame) world.advance(1.0 / 60);
    const Profile after = world.profile();
    const auto particle_steps = static_cast<double>(after.particle_steps - before.particle_steps);
    state.SetIterationTime(after.step_seconds - before.step_seconds);
    state.SetLabel(fmt::format("{} particles, {} substeps, {}", world.particle_count(),
                               after.substeps - before.substeps, world.device().name));
    state.counters["seconds"] = after.step_seconds - before.step_seconds;
    for (const auto& [stage, seconds] : before.stage_seconds)
      state.counters["ns a particle: " + stage] = 1e9 * (after.stage_seconds.at(stage) - seconds) / particle_steps;
  }
} catch (const Error& error) {
  state.SkipWithError(error.what());
}

/// A cube of liquid with so many particles along each side, at rest, asked at random places by one thread.
void time_particle_queries(benchmark::State& state, BackendKind backend, int side) try {
  constexpr int count = 20'000;
  for ([[maybe_unused]] const auto once : state) {
    const double cell = 2.0 / side;
    World world(SceneBuilder({1, 1, 1}).cell(cell).liquid(Box{{0, 0, 0}, {1, 1, 1}}).build(),
                {.backend = backend, .threads = 1});
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run asks the same.
    const auto anywhere = [&] {
      std::uniform_real_distribution<double> along(0, 1);
      return Vec3{along(random), along(random), along(random)};
    };
    std::vector<Vec3> points(count);
    std::vector<Ray> rays(count);
    for (int i = 0; i < count; ++i) {
      points[i] = anywhere();
      const Vec3 above = anywhere();
      rays[i] = {{above.x, 2, above.z}, {points[i].x - above.x, -1, points[i].z - above.z}};
    }
    const auto microseconds = [&](const char* name, int times, const auto& work) {
      // The first builds the tree, and compiles the pipelines.
      work();
      const Stopwatch watch;
      work();
      state.counters[name] = 1e6 * watch.seconds() / times;
    };
    microseconds("us a query: nearest", count, [&] { benchmark::DoNotOptimize(world.nearest_particles(points)); });
    microseconds("us a query: first along a ray", count,
                 [&] { benchmark::DoNotOptimize(world.first_particles_along(rays)); });
    microseconds("us a query: all within a cell", count / 20, [&] {
      for (int i = 0; i < count / 20; ++i) benchmark::DoNotOptimize(world.particles_within(points[i], cell));
    });
    world.advance(1e-4);
    const Stopwatch watch;
    benchmark::DoNotOptimize(world.nearest_particle({}));
    state.counters["ms to refit"] = 1e3 * watch.seconds();
    state.SetLabel(fmt::format("{} particles, {}", world.particle_count(), world.device().name));
  }
} catch (const Error& error) {
  state.SkipWithError(error.what());
}

}  // namespace

void add_sph_cases() {
  for (const auto& [name, backend] : {std::pair("cpu", BackendKind::cpu), {"vulkan", BackendKind::vulkan}}) {
    for (const auto& [way, search] : {std::pair("grid", Search::grid), {"tree", Search::tree}}) {
      benchmark::RegisterBenchmark(fmt::format("sph/{}/{}", name, way).c_str(), time_sph, backend, search)
          ->Iterations(1)
          ->UseManualTime();
    }
    for (const int side : {22, 46, 100}) {
      benchmark::RegisterBenchmark(fmt::format("spheres/{}/{}", name, side).c_str(), time_particle_queries, backend,
                                   side)
          ->Iterations(1);
    }
  }
}

}  // namespace upwell
