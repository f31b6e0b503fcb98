/// The stages of SPH that solve nothing.
#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/sph/cloud.hpp"

namespace upwell::cpu {

void accelerate_particles(const SolidField& solids, const Grid& grid, double dt, Cloud& cloud);
void pressure_to_grid(const Cloud& cloud, float cells_per_speed, Grid& grid);
/// Gives the store the cloud's velocities and pressures too.
void advect_particles(const SolidField& solids, const Cloud& cloud, double dt, ParticleStore& store);

}  // namespace upwell::cpu
