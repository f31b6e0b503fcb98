#pragma once

#include "cpu/surface/quad_mesh.hpp"

namespace upwell::cpu {

/// Takes the particles' grain out of the part that faces air, and shrinks it little (Taubin 1995). The waterline is
/// smoothed as a curve, along its wall or solid.
void smooth_surface(int passes, QuadMesh& mesh);

}  // namespace upwell::cpu
