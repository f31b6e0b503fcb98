/// Some of a bake's frames: choosing them, and naming them in messages.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace upwell::io {

/// Where a range ends among the frames 0 to `final_frame`. Throws an `InputError` if it holds none of them.
int last_of_range(int first, std::optional<int> last, int final_frame);

/// Those from `first` to `last` for which `holds` does.
std::vector<int> frames_where(int first, int last, const std::function<bool(int frame)>& holds);

/// "frame 3", or "frames 0 to 4, 7 and 9 to 12", of a list that rises and is not empty. A long one is cut short.
std::string describe_frames(const std::vector<int>& frames);

}  // namespace upwell::io
