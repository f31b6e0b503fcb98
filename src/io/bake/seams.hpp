#pragma once

#include "io/bake/bake_folder.hpp"

namespace upwell::io {

/// Warnings of how the first `kept` frames of a bake, the last of them made by `before`, differ in their files from
/// those that `now` makes.
std::vector<std::string> output_seams(const BakeFolder& folder, int kept, const Scene& before, const Scene& now);

}  // namespace upwell::io
