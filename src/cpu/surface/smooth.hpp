#pragma once

#include "cpu/surface/quad_mesh.hpp"

namespace upwell::cpu {

/// Takes the particles' grain out of the part that faces air, and shrinks it little (Taubin 1995). The waterline is
/// smoothed as a curve, along its wall or solid. `series` is the `smoothing_series`.
void smooth_surface(std::span<const float> series, QuadMesh& mesh);

}  // namespace upwell::cpu
