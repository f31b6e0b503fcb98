#pragma once

#include <filesystem>
#include <string>

namespace upwell::render {

/// The name of a frame's picture.
std::string frame_name(int frame);

/// Has ffmpeg make the unfinished file for `name` in a folder from that folder's frames `first` to `last`. Returns
/// false if there is no ffmpeg, and throws an `OutputError` if it fails.
bool encode_video(const std::filesystem::path& folder, const std::string& name, int first, int last, double fps);

}  // namespace upwell::render
