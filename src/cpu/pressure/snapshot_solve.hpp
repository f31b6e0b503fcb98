#pragma once

#include "cpu/grid/grid.hpp"
#include "cpu/pressure/poisson_solver.hpp"

namespace upwell::cpu {

/// Copies out the solve that `project` has just made.
SolveSnapshot snapshot_solve(const PoissonSolver& solver, const Grid& grid, const Tank& tank, bool has_sources);

}  // namespace upwell::cpu
