#pragma once

#include "cpu/surface/keep_volume.hpp"
#include "solver/meshing.hpp"

namespace upwell::cpu {

/// Adds a copy of `ball` for each drop.
void add_drops(std::span<const Drop> drops, const SolidField& solids, const Ball& ball, SurfaceMesh& mesh);

}  // namespace upwell::cpu
