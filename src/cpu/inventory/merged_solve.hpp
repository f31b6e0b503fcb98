/// The merged cells' part in building the matrix, in the projection and in the density correction.
#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"
#include "cpu/pressure/poisson_solver.hpp"

namespace upwell::cpu {

/// Takes the merged cells out of the fine matrix, and gives them their own and the junctions.
void assemble_merged(const Tank& tank, Grid& grid, PoissonSolver& solver);

/// Gives the faces between merged cells a velocity and the forces, and the solver the cells' net inflow. The first
/// guess goes to `solver.merged.direction`; fine cells that have none yet get theirs from their coarse cell.
void start_merged_pressure(const SolidField& solids, double dt, Grid& grid, PoissonSolver& solver);

/// By junction, the values on its faces.
using JunctionValues = std::vector<vec4>;
JunctionValues read_junctions(const MergedCells& merged, const FaceField& faces);
/// Sets the junctions' faces to `values` less the solution's gradient, which is at most `limit`.
void write_junctions(const PoissonSolver& solver, const JunctionValues& values, float limit, FaceField& faces);

/// Subtracts the gradient between merged cells, and keeps the pressure of all owned ones. Returns what the merged cells
/// give to the domain.
Wrench finish_merged_pressure(const SolidField& solids, double dt, const MergedCells& merged, Grid& grid);

/// Writes the volume that each merged cell should push out, and returns the largest error.
float start_merged_density(const Tank& tank, const DensityOptions& options, const Inventory& inventory,
                           MergedCells& merged);
/// Sets the drift between merged cells.
void finish_merged_density(const MergedCells& merged, float max_shift, Inventory& inventory);

}  // namespace upwell::cpu
