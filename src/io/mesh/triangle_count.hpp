/// Counts a mesh file's triangles before Assimp loads them, which takes some hundred bytes for each.
#pragma once

#include <cstdint>

#include "io/files.hpp"

namespace upwell::io {

class GltfFile;

/// Throws an `InputError`, worded to follow the file's name, if these are more than the limit.
void require_few_triangles(std::uint64_t count);

/// Vertices count too, as a third each.
std::uint64_t count_triangles(const GltfFile& file);

/// The faces of an OBJ, STL or PLY file, of which it holds little at a time. 0 if its size alone settles the matter.
std::uint64_t count_faces(const fs::path& path);

}  // namespace upwell::io
