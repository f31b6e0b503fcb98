/// What checkpoints cost.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "cases.hpp"
#include "support/scenes.hpp"
#include "upwell/checkpoint.hpp"

namespace upwell {
namespace {

// In the working folder, since the temporary one is often in memory.
void time_checkpoint(benchmark::State& state) {
  const std::filesystem::path path = "upwell-benchmark.upw";
  const WorldOptions options{.backend = BackendKind::cpu};
  for ([[maybe_unused]] const auto run : state) {
    World world(scenes::dam_break(static_cast<int>(state.range())).build(), options);
    world.advance(0.1);
    const Stopwatch watch;
    save_checkpoint(world, path);
    const double writing = watch.seconds();
    const World loaded = load_checkpoint(path, options);
    state.counters["s: read"] = watch.seconds() - writing;
    state.counters["s: write"] = writing;
    state.counters["B a particle"] =
        static_cast<double>(std::filesystem::file_size(path)) / static_cast<double>(loaded.particle_count());
    state.SetIterationTime(watch.seconds());
    state.SetLabel(fmt::format("{} particles, {} threads", loaded.particle_count(), loaded.device().threads));
    std::filesystem::remove(path);
  }
}

}  // namespace

void add_checkpoint_cases() {
  benchmark::RegisterBenchmark("checkpoint", time_checkpoint)->Arg(64)->Arg(128)->Iterations(1)->UseManualTime();
}

}  // namespace upwell
