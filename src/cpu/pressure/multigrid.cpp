#include "cpu/pressure/multigrid.hpp"

#include "solver/sweep_weight.hpp"

namespace upwell::cpu {

void Multigrid::build() {
  prepare_level(fine());
  for (depth_ = 1; levels_[depth_ - 1].unknowns > bottom_unknowns || (depth_ == 1 && merged.any()); ++depth_) {
    if (std::ssize(levels_) == depth_) levels_.emplace_back();
    if (depth_ == 1) {
      coarsen(fine(), levels_[1], merged.level.matrix.blocks.keys());
      join_second_level(merged, levels_[1]);
    } else {
      coarsen(levels_[depth_ - 1], levels_[depth_]);
    }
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
  if (index == 0) inject_residual(merged, level, levels_[1]);
  v_cycle(index + 1);
  prolong(levels_[index + 1], correction_scale(index), level);
  const auto smooth_again = [&] {
    double product = 0;
    for (int sweep = sweeps - 1; sweep >= 0; --sweep) product = smooth(level, sweep_weight(sweep, sweeps));
    return product;
  };
  if (index > 0) return smooth_again();
  double product = extract_correction(levels_[1], correction_scale(0), merged);
  FrozenJunctions junctions(merged, level);
  product += smooth_again();
  return product + junctions.undo();
}

}  // namespace upwell::cpu
