#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"
#include "cpu/pressure/poisson_matrix.hpp"

namespace upwell::cpu {

/// Fills in the grid's capacity, excess, open fractions, surface distance and wet fractions, and from them the pressure
/// matrix: cut cells after Batty, Bertails and Bridson (2007), with the ghost-fluid surface of Gibou et al. (2002).
/// Returns the largest density; 1 is rest.
double classify_cells(const SolidField& solids, Grid& grid, PoissonMatrix& matrix);

/// Gives wet faces that no particle reached the mean velocity of the faces around them.
void fill_empty_faces(Grid& grid);

}  // namespace upwell::cpu
