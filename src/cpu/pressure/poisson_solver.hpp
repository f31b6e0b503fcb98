#pragma once

#include "cpu/pressure/body_coupling.hpp"
#include "cpu/pressure/multigrid.hpp"
#include "cpu/pressure/pistons.hpp"
#include "solver/backend.hpp"

namespace upwell::cpu {

/// Conjugate gradients with a multigrid preconditioner. The search runs in 32 bits. The right-hand side, the solution
/// and the residual that decides convergence are 64-bit, since in 32 bits alone a solve stalls under a hard impact.
///
/// Fill `matrix()`, call `prepare`, fill `rhs` in the active blocks, and solve as often as needed.
class PoissonSolver {
  Multigrid multigrid_;

 public:
  PoissonMatrix& matrix() { return multigrid_.fine().matrix; }
  const Level& fine() const { return multigrid_.level(0); }
  const Multigrid& multigrid() const { return multigrid_; }
  /// The largest residual of the last solve's first guess, and after each iteration.
  const std::vector<double>& history() const { return history_; }

  void prepare();

  /// Once `rhs` is whole, and `bodies` has its rows. A region that bears a piston no longer counts as sealed.
  void find_pistons() { pistons_ = Pistons(bodies, rhs, merged.rhs, sealed_); }

  /// Drops the part of `rhs` that has no solution, as when a solid squeezes liquid that has no way out. Returns its
  /// sum.
  double balance_sealed() { return sealed_.remove_mean(rhs, merged.rhs); }
  /// Starts from the multiple of `guess` that fits best, so a stale guess does no harm; it may be null. That of the
  /// merged cells is their `direction`. With `bodies`, `rhs` follows their motion, so that A x equals it in the end;
  /// and in a sealed region the solution's mean is 0.
  SolveResult solve(const SolveOptions& options, const Field<float>* guess = nullptr);
  /// In a sealed region any constant can be added. This makes the solution's least value 0.
  void lower_sealed() { sealed_.lower_to_zero(solution, merged.solution); }

  /// Cuts the largest residual to `reduction` of itself, or stops after `max_iterations`. In a sealed region, the part
  /// of `rhs` that has no solution is dropped.
  void solve_roughly(double reduction, int max_iterations);

  Field<double> rhs;
  Field<double> solution;
  /// `solve_roughly` clears it.
  BodyCoupling bodies;
  MergedCells& merged = multigrid_.merged;

 private:
  /// The largest of `block(level, rhs, solution, direction, slot)` over the blocks of both sizes, as a fine cell's.
  template <class Block>
  double largest_residual(const Block& block);
  /// Sets the solution to zero. This and the others below return the largest residual.
  double start();
  /// Steps to the lowest point along `direction_`.
  double descend();
  /// One iteration of conjugate gradients.
  double iterate();
  /// Adds what that many plain sweeps make of the residual to the solution.
  void relax(int sweeps);
  /// Replaces the running residual with b − A x.
  double recompute_residual();

  SealedRegions sealed_;
  Pistons pistons_;
  Field<float> direction_;
  std::vector<double> history_;
  /// r · M⁻¹ r in the previous iteration, or 0 for a fresh start.
  double previous_norm_ = 0;
};

}  // namespace upwell::cpu
