/// One level of the multigrid hierarchy, and the stencil kernels that work on it.
#pragma once

#include "base/parallel.hpp"
#include "cpu/pressure/poisson_matrix.hpp"
#include "solver/formulas.hpp"

namespace upwell::cpu {

struct Level {
  PoissonMatrix matrix;
  /// 0 where there is no unknown.
  Field<float> inverse_diagonal;
  /// 1 for the unknowns that the next coarser level corrects, and 0 elsewhere.
  Field<float> aggregated;
  /// The slots that hold unknowns. Kernels visit only these, and vectors are zero in the rest.
  std::vector<int> active;
  /// By slot: whether all couplings between its unknowns are 1, so that smoothing need not read them.
  std::vector<std::uint8_t> uncut;
  std::size_t unknowns = 0;
  /// By slot: the block of the next coarser level that covers it.
  std::vector<int> parent;

  Field<float> rhs;
  Field<float> solution;
  Field<float> scratch;
};

/// Calls `body(slot)` for the blocks that hold unknowns, in parallel.
template <class Body>
void for_active(const Level& level, const Body& body) {
  parallel_for(level.active.size(), Schedule::even, [&](int i) { body(level.active[i]); });
}

template <class T, class Body, class Combine = std::plus<>>
T reduce_active(const Level& level, T start, const Body& body, const Combine& combine = {}) {
  return parallel_reduce(
      level.active.size(), Schedule::even, start, [&](int i) { return body(level.active[i]); }, combine);
}

/// Derives the diagonal and the lists from the level's matrix, and makes its vectors zero outside the active blocks.
void prepare_level(Level& level);

/// `solution` = ω D⁻¹ `rhs`: a Jacobi sweep from zero.
void smooth_from_zero(Level& level, float omega);

/// `solution` += ω D⁻¹ (`rhs` − A `solution`). Returns `rhs` · `solution`.
double smooth(Level& level, float omega);

/// Makes `coarse`'s matrix the Galerkin product Pᵀ A P, where P copies a coarse cell to its `aggregated` cells. It
/// gets the blocks of `keys` too.
void coarsen(Level& fine, Level& coarse, std::vector<BlockKey> keys = {});

/// `coarse.rhs` = Pᵀ (`rhs` − A `solution`). It sums, since the equations are integrated fluxes.
void restrict_residual(const Level& fine, Level& coarse);

/// `fine.solution` += `scale` P `coarse.solution`.
void prolong(const Level& coarse, float scale, Level& fine);

}  // namespace upwell::cpu
