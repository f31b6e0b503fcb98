#include "io/bake/frame_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "upwell/error.hpp"

namespace upwell::io {

int last_of_range(int first, std::optional<int> last, int final_frame) {
  if (last && *last < first) throw InputError("frames: the last comes before the first");
  if (first < 0 || first > final_frame)
    throw InputError(fmt::format("frames: {} is none of the frames, which are 0 to {}", first, final_frame));
  return std::min(last.value_or(final_frame), final_frame);
}

std::vector<int> frames_where(int first, int last, const std::function<bool(int frame)>& holds) {
  std::vector<int> frames;
  for (int frame = first; frame <= last; ++frame) {
    if (holds(frame)) frames.push_back(frame);
  }
  return frames;
}

std::string describe_frames(const std::vector<int>& frames) {
  constexpr std::size_t most_runs = 6;
  std::vector<std::string> runs;
  auto first = frames.begin();
  while (first != frames.end() && runs.size() < most_runs) {
    const auto last = std::adjacent_find(first, frames.end(), [](int a, int b) { return b != a + 1; });
    const auto end = last == frames.end() ? last : last + 1;
    runs.push_back(end - first == 1 ? fmt::to_string(*first) : fmt::format("{} to {}", *first, *(end - 1)));
    first = end;
  }
  if (first != frames.end()) runs.push_back(fmt::format("{} more", frames.end() - first));
  if (runs.size() == 1) return (frames.size() == 1 ? "frame " : "frames ") + runs.front();
  return fmt::format("frames {} and {}", fmt::join(runs.begin(), runs.end() - 1, ", "), runs.back());
}

}  // namespace upwell::io
