#pragma once

#include "io/files.hpp"

namespace upwell::io {

/// Throws an `InputError` unless the folder has a bake's scene and its table of frames.
void require_bake(const fs::path& folder);

}  // namespace upwell::io
