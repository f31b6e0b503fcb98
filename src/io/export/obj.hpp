#pragma once

#include "io/files.hpp"
#include "upwell/results.hpp"

namespace upwell::io {

/// With normals, and with enough digits to read back exactly.
void save_obj(const fs::path& path, const SurfaceMesh& surface);

}  // namespace upwell::io
