/// The file that keeps a driver's compiled pipelines between runs. It only saves time, so no failure here is an error.
#pragma once

#include <filesystem>
#include <string>

namespace upwell::vulkan {

/// upwell/ in the user's cache folder, or empty if there is no such folder.
std::filesystem::path default_cache_folder();

/// Empty if the file is missing or damaged. Drivers trust what they are given, and may crash on that.
std::string read_cache(const std::filesystem::path& path);

void write_cache(const std::filesystem::path& path, std::string_view data);

}  // namespace upwell::vulkan
