#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/particles/particle_store.hpp"

namespace upwell::cpu {

/// Meshes the liquid from a classified grid, so the particles are not splatted a second time.
SurfaceMesh build_surface(const Grid& grid, const ParticleStore& store, const SolidField& solids,
                          const SurfaceOptions& options);

}  // namespace upwell::cpu
