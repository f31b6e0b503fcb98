#pragma once

#include <vector>

#include "cpu/pressure/level.hpp"

namespace upwell::cpu {

/// Solves the coarsest level directly, by a dense Cholesky factor in 64 bits.
class BottomSolver {
 public:
  static constexpr std::size_t max_unknowns = 64;

  void factor(const Level& level);
  /// Sets `level.solution`, and returns `rhs` · `solution`.
  double solve(Level& level) const;

 private:
  std::vector<CellRef> cells_;
  /// The lower triangle, by columns.
  std::vector<double> factor_;
};

}  // namespace upwell::cpu
