#pragma once

#include <deque>

#include "cpu/pressure/bottom_solver.hpp"
#include "cpu/pressure/merged_cells.hpp"

namespace upwell::cpu {

/// A V-cycle over 2³ aggregates with Galerkin operators. As a map from `fine().rhs` to `fine().solution` it is linear,
/// symmetric and positive definite, which conjugate gradients need of a preconditioner (McAdams, Sifakis and Teran
/// 2010). Merged cells belong to both ends of that map, and are cells of the second level in between.
class Multigrid {
 public:
  Level& fine() { return levels_.front(); }
  const Level& level(int index) const { return levels_[index]; }
  int depth() const { return depth_; }
  const BottomSolver& bottom() const { return bottom_; }

  MergedCells merged;

  /// Builds the hierarchy under `fine().matrix` and the merged cells.
  void build();

  /// Returns `rhs` · `solution` on the fine level.
  double v_cycle() { return v_cycle(0); }

 private:
  double v_cycle(int index);

  /// Levels past `depth_` only keep their memory.
  std::deque<Level> levels_ = std::deque<Level>(1);
  int depth_ = 1;
  BottomSolver bottom_;
};

}  // namespace upwell::cpu
