#pragma once

#include "cpu/grid/grid.hpp"
#include "cpu/pressure/poisson_solver.hpp"

namespace upwell::cpu {

/// Fills in `grid.shift`, the displacement whose divergence undoes the density's error (Kugelstadt et al. 2019). It
/// uses the matrix and hierarchy that `project` has prepared in `solver`.
void correct_density(const DensityOptions& options, PoissonSolver& solver, Grid& grid);

}  // namespace upwell::cpu
