#pragma once

#include <vector>

#include "cpu/pressure/level.hpp"

namespace upwell::cpu {

/// Solves the coarsest level directly, by a dense Cholesky factor in 64 bits.
class BottomSolver {
 public:
  void factor(const Level& level);
  /// Sets `level.solution`, and returns `rhs` · `solution`.
  double solve(Level& level) const;

  /// The factor, as a square matrix.
  std::vector<double> lower_by_rows() const;

 private:
  std::vector<CellRef> cells_;
  /// The lower triangle, by columns.
  std::vector<double> factor_;
};

}  // namespace upwell::cpu
