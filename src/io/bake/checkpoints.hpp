#pragma once

#include "base/stopwatch.hpp"
#include "io/bake/bake_folder.hpp"
#include "io/checkpoint/checkpoint.hpp"

namespace upwell::io {

/// When a bake writes a checkpoint, and how that takes the place of the one before.
class Checkpoints {
 public:
  static constexpr const char* latest_name = "checkpoint.upw";
  static constexpr const char* previous_name = "checkpoint.previous.upw";

  Checkpoints(BakeFolder& folder, const OutputOptions& output) : folder_(folder), every_(output.checkpoint_every) {}

  /// Once this frame is written.
  bool is_due(int frame) const;

  /// Writes one under a hidden name. The world may then go on.
  void write(const World& world, const BakeExtras& extras);
  /// Gives it its name once it, and all that the bake has written before, are on the disk. This only waits for the
  /// disk, so it may run on another thread.
  void publish();

  /// For when the latest is damaged or gone, so that it never takes the place of a sound one.
  void fall_back();

 private:
  void duplicate(const char* from, const char* to) const;

  BakeFolder& folder_;
  int every_;
  /// Since the last was begun, and how long that took until it was published.
  Stopwatch since_last_;
  double last_cost_ = 0;
};

}  // namespace upwell::io
