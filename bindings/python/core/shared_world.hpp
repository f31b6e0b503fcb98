#pragma once

#include <mutex>

#include "results.hpp"

namespace upwell::python {

/// A `World` on which any number of threads take turns. Call it under a `GilRelease`.
class SharedWorld {
 public:
  explicit SharedWorld(World world);
  SharedWorld(const SharedWorld&) = delete;
  SharedWorld& operator=(const SharedWorld&) = delete;
  /// Ends a step that is under way after its current substep.
  ~SharedWorld();

  /// Returns `work(world)`, once no step runs.
  template <class Work>
  auto use(const Work& work) {
    const std::unique_lock lock = idle();
    return work(world_);
  }
  /// The same for work that adds or removes items.
  template <class Work>
  auto edit(const Work& work) {
    const std::unique_lock lock = idle();
    renderer_.reset();
    return work(world_);
  }

  NamedStats step(double seconds) { return finish(start(seconds, false)); }
  void begin_step(double seconds) { start(seconds, true); }
  bool is_step_done();
  NamedStats end_step();
  NamedStats stats();
  void reset();

  /// Never waits for a step.
  Snapshot snapshot();
  /// With the `camera` and `render` of `looks`.
  Picture render(const Scene& looks);

 private:
  struct Step {
    /// Whether it waits for `end_step`.
    bool begun = false;
    Snapshot before;
    Names names;
    std::stop_source stop;
    std::shared_future<FrameStats> stats;
  };

  std::unique_lock<std::mutex> idle();
  bool running() const;
  std::shared_ptr<Step> start(double seconds, bool begun);
  NamedStats finish(const std::shared_ptr<Step>& step);

  /// Never held while waiting for a step or for the GIL.
  std::mutex mutex_;
  World world_;
  /// As they were during the latest step. A checkpoint does not say, so a loaded world has none until it steps.
  Names sampled_{Scene()};
  /// Made for the items that there are now.
  std::optional<Renderer> renderer_;
  /// From its start until it is collected.
  std::shared_ptr<Step> step_;
};

}  // namespace upwell::python
