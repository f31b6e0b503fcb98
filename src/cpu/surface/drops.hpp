#pragma once

#include "cpu/surface/keep_volume.hpp"

namespace upwell::cpu {

/// Adds a closed ball of one particle's volume for each drop: an octahedron or, if `fine`, an icosahedron.
void add_drops(std::span<const Drop> drops, const SolidField& solids, bool fine, SurfaceMesh& mesh);

}  // namespace upwell::cpu
