#include "io/bake/checkpoints.hpp"

#include "io/bake/file_list.hpp"
#include "io/flush.hpp"

namespace upwell::io {
namespace {

/// The default leaves at least so many seconds between two, and spends at most this share of the time on them.
constexpr double least_interval = 60;
constexpr double most_share = 0.01;

}  // namespace

bool Checkpoints::is_due(int frame) const {
  if (every_ > 0) return frame % every_ == 0;
  return since_last_.seconds() >= std::max(least_interval, last_cost_ / most_share);
}

void Checkpoints::write(const World& world, const BakeExtras& extras) {
  since_last_ = {};
  write_checkpoint(folder_.claim(latest_name), world, extras);
}

void Checkpoints::publish() {
  const fs::path latest = folder_.path_of(latest_name);
  try {
    if (is_taken(latest)) duplicate(latest_name, previous_name);
    folder_.flush();
    finish_file_durably(latest);
  } catch (...) {
    discard_unfinished(latest);
    throw;
  }
  last_cost_ = since_last_.seconds();
}

void Checkpoints::fall_back() { duplicate(previous_name, latest_name); }

// Renaming would leave a moment without the name `from`. A link takes no room, but FAT and some shares have none.
void Checkpoints::duplicate(const char* from, const char* to) const {
  const fs::path target = folder_.claim(to);
  discard_unfinished(target);
  std::error_code error;
  fs::create_hard_link(folder_.path_of(from), unfinished(target), error);
  if (error) fs::copy_file(folder_.path_of(from), unfinished(target), error);
  if (!error) finish_file_durably(target);
  // Also after a rename, which does nothing if both names are links to one file.
  discard_unfinished(target);
  if (error) fail_to_write(target, error);
}

}  // namespace upwell::io
