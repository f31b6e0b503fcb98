/// Counts what decides a substep's time on any device.
#pragma once

#include "vulkan/runtime/gpu.hpp"

namespace upwell::vulkan {

struct Work {
  std::uint64_t dispatches_recorded = 0;
  /// Those that the device did not turn off.
  std::uint64_t dispatches_run = 0;
  /// In one submission.
  std::uint64_t most_dispatches_run = 0;
  std::uint64_t barriers = 0;
  /// As if caches were perfect: each dispatch moves its workgroups' share of each buffer once, or twice to update it.
  std::uint64_t bytes_moved = 0;
  /// Times that the device stood still in the middle of a substep until the host had mended something.
  std::uint64_t host_waits = 0;
};

/// Learns the size of each indirect dispatch, by having the device copy it just before.
class WorkCounter {
 public:
  WorkCounter(const Gpu& gpu, const Recorder& plain);

  /// To be run in place of the plain recording.
  Recorder logged() const;
  /// After it has run.
  void add_to(Work& work) const;

 private:
  std::vector<Command> commands_;
  Buffer log_;
};

}  // namespace upwell::vulkan
