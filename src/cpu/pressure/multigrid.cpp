#include "cpu/pressure/multigrid.hpp"

#include <cmath>
#include <numbers>

namespace upwell::cpu {
namespace {

/// Aggregation makes a smooth error look twice as stiff as it is, so its correction is scaled up by nearly 2. Any
/// positive scale keeps the cycle positive definite. The fine level has the fewest sweeps to mend an overshoot.
float correction_scale(int level) { return level == 0 ? 1.7F : 1.85F; }

/// Jacobi sweeps before the coarse correction, and again after it. Doubling them on each level costs little, and
/// keeps the iteration count flat as levels are added.
int sweeps_on(int level) { return 2 << std::min(level, 3); }

/// Chebyshev weights: together the sweeps damp the eigenvalues of D⁻¹A that the coarse level cannot see. Unlike
/// red-black sweeps, they use every vector lane.
float sweep_weight(int sweep, int sweeps) {
  const double lowest = 0.4 * std::pow(2.0 / sweeps, 1.5);
  constexpr double highest = 2;
  // Small and large weights take turns, or a run of large ones would blow up the rounding errors.
  const int root = sweep % 2 == 0 ? sweep / 2 : sweeps - 1 - sweep / 2;
  const double angle = std::numbers::pi * (root + 0.5) / sweeps;
  return static_cast<float>(2 / (highest + lowest + (highest - lowest) * std::cos(angle)));
}

}  // namespace

void Multigrid::build() {
  prepare_level(fine());
  for (depth_ = 1; levels_[depth_ - 1].unknowns > BottomSolver::max_unknowns; ++depth_) {
    if (std::ssize(levels_) == depth_) levels_.emplace_back();
    coarsen(levels_[depth_ - 1], levels_[depth_]);
    prepare_level(levels_[depth_]);
  }
  bottom_.factor(levels_[depth_ - 1]);
}

double Multigrid::v_cycle(int index) {
  Level& level = levels_[index];
  if (index == depth_ - 1) return bottom_.solve(level);
  const int sweeps = sweeps_on(index);
  smooth_from_zero(level, sweep_weight(0, sweeps));
  for (int sweep = 1; sweep < sweeps; ++sweep) smooth(level, sweep_weight(sweep, sweeps));
  restrict_residual(level, levels_[index + 1]);
  v_cycle(index + 1);
  prolong(levels_[index + 1], correction_scale(index), level);
  double product = 0;
  for (int sweep = sweeps - 1; sweep >= 0; --sweep) product = smooth(level, sweep_weight(sweep, sweeps));
  return product;
}

}  // namespace upwell::cpu
