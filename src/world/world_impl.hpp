#pragma once

#include <optional>
#include <thread>

#include "base/parallel.hpp"
#include "vulkan/entry.hpp"
#include "world/simulation.hpp"

namespace upwell {

class World::Impl {
 public:
  Impl(Scene description, WorldOptions chosen, std::shared_ptr<vulkan::Gpu> given, const std::stop_token& stop);
  /// Empty, until `load`.
  explicit Impl(WorldOptions chosen);

  /// All but the liquid, which the back end saves.
  void save(Archive& state);
  void load(Archive& state, const LiquidSource& source);
  void describe_as(const Scene& scene);
  void name_items();

  void restart(const std::stop_token& stop);
  /// Its liquid may lag behind a scene that is still being put together.
  Simulation& simulation();

  /// Calls `work(simulation)` on this world's threads, with the liquid up to date.
  template <class Work>
  auto run(const Work& work) {
    std::optional<std::decay_t<std::invoke_result_t<Work, Simulation&>>> result;
    pool.run([&] { result = work(seeded()); });
    return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access): it is set, or the work threw.
  }
  /// The same for steering, which need not wait for that.
  void steer(const std::function<void(Simulation&)>& work);
  /// Makes a valid roster the world's.
  void rearrange(Roster next);
  void add_liquid(Liquid liquid);

  FrameStats advance(double seconds, const std::stop_token& stop);

  Roster roster;
  WorldOptions options;
  ThreadPool pool;
  /// Null on the CPU.
  std::shared_ptr<vulkan::Gpu> gpu;
  Device device;
  /// Once they have been asked for, until the scene changes.
  std::optional<std::vector<std::string>> warnings;

 private:
  void open_device(std::shared_ptr<vulkan::Gpu> given);
  Simulation& seeded();
  std::unique_ptr<Backend> empty_backend(const std::shared_ptr<const Layout>& layout) const;

  /// What a reset returns to. The layout is null while it is out of date.
  Roster first_roster_;
  std::shared_ptr<const Layout> first_layout_;
  std::optional<Simulation> simulation_;

 public:
  /// Last, so that it is joined before the rest is destroyed.
  std::jthread background;
};

/// Throws an `InputError` for a limit that is negative or no number.
void validate_limits(const Limits& limits);

}  // namespace upwell
