#include "cpu/pressure/poisson_solver.hpp"

#include <glm/vec2.hpp>

#include "solver/shared.hpp"
#include "solver/snapshot_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/poisson_solver.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/operator-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// The largest magnitude in a block, or NaN if it holds anything that is not finite.
HWY_INLINE float largest_in(const float* values) {
  V peak = zero();
  V poison = zero();
  for (int i = 0; i < block_cells; i += lanes) {
    peak = hn::Max(peak, hn::Abs(load(values + i)));
    poison = hn::MulAdd(load(values + i), zero(), poison);
  }
  return max_of(peak) + sum_of(poison);
}

float start_block(const double* rhs, double* solution, float* residual) {
  std::fill_n(solution, block_cells, 0.0);
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) store_narrow(hn::Load(doubles, rhs + i), residual + i);
  return largest_in(residual);
}

/// `direction` = `next` + β `direction`, on the unknowns.
void turn_block(const float* next, float beta, const float* inverse_diagonal, float* direction) {
  for (int i = 0; i < block_cells; i += lanes) {
    const V turned = beta == 0 ? load(next + i) : hn::MulAdd(load(direction + i), splat(beta), load(next + i));
    store(hn::IfThenElseZero(load(inverse_diagonal + i) > zero(), turned), direction + i);
  }
}

/// Returns r · d and d · A d.
glm::dvec2 apply_block(const Level& level, const Field<float>& direction, int slot, float* product) {
  const BlockOperator apply(level.matrix, direction, slot);
  const float* d = direction[slot];
  const float* residual = level.rhs[slot];
  V slope = zero();
  V curvature = zero();
  for (int i = 0; i < block_cells; i += lanes) {
    const V applied = apply(i);
    store(applied, product + i);
    slope = hn::MulAdd(load(d + i), load(residual + i), slope);
    curvature = hn::MulAdd(load(d + i), applied, curvature);
  }
  return {sum_of(slope), sum_of(curvature)};
}

float step_block(float alpha, const float* direction, const float* product, double* solution, float* residual) {
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) {
    const auto next = hn::MulAdd(load_wide(direction + i), hn::Set(doubles, alpha), hn::Load(doubles, solution + i));
    hn::Store(next, doubles, solution + i);
  }
  for (int i = 0; i < block_cells; i += lanes) {
    store(hn::NegMulAdd(load(product + i), splat(alpha), load(residual + i)), residual + i);
  }
  return largest_in(residual);
}

float true_residual_block(Level& level, const Field<double>& rhs, const Field<double>& solution, int slot) {
  const BlockOperator apply(level.matrix, solution, slot);
  const double* b = rhs[slot];
  float* residual = level.rhs[slot];
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>)
    store_narrow(hn::Load(doubles, b + i) - apply(i), residual + i);
  return largest_in(residual);
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {
namespace {

HWY_EXPORT(start_block);
HWY_EXPORT(turn_block);
HWY_EXPORT(apply_block);
HWY_EXPORT(step_block);
HWY_EXPORT(true_residual_block);

/// The 32-bit running residual is trusted until it has fallen to this share of the last true one.
constexpr double trusted_fall = 1e-5;

void turn(const Level& level, const Field<float>& next, double beta, Field<float>& direction) {
  for_active(level, [&](int slot) {
    HWY_DYNAMIC_DISPATCH(turn_block)
    (next[slot], static_cast<float>(beta), level.inverse_diagonal[slot], direction[slot]);
  });
}

}  // namespace

void PoissonSolver::prepare() {
  multigrid_.build();
  sealed_.find(fine(), merged);
  pistons_ = {};
  const int blocks = matrix().blocks.size();
  resize_all(blocks, rhs, solution, direction_);
  parallel_for(blocks, Schedule::even, [&](int slot) {
    if (std::ranges::binary_search(fine().active, slot)) return;
    solution.fill(slot, 0);
    direction_.fill(slot, 0);
  });
}

template <class Block>
double PoissonSolver::largest_residual(const Block& block) {
  const auto over = [&block](Level& level, Field<double>& b, Field<double>& x, Field<float>& direction) {
    return reduce_active(
        level, 0.0F, [&](int slot) { return block(level, b, x, direction, slot); }, Largest());
  };
  return Largest()(over(multigrid_.fine(), rhs, solution, direction_),
                   over(merged.level, merged.rhs, merged.solution, merged.direction) / merged_size);
}

double PoissonSolver::start() {
  previous_norm_ = 0;
  return largest_residual([](Level& level, auto& b, auto& x, auto& /*direction*/, int slot) {
    return HWY_DYNAMIC_DISPATCH(start_block)(b[slot], x[slot], level.rhs[slot]);
  });
}

// A level's `scratch` takes A times the direction.
double PoissonSolver::descend() {
  // A constant would push on the bodies that a sealed region leans on.
  if (!bodies.rows.empty()) sealed_.remove_mean(direction_, merged.direction);
  const auto apply = [](Level& level, const Field<float>& direction) {
    return reduce_active(level, glm::dvec2(0), [&](int slot) {
      return HWY_DYNAMIC_DISPATCH(apply_block)(level, direction, slot, level.scratch[slot]);
    });
  };
  Field<float>& product = multigrid_.fine().scratch;
  glm::dvec2 sums = apply(multigrid_.fine(), direction_) + apply(merged.level, merged.direction);
  sums.y += merged.apply_junctions(direction_, merged.direction, 1, product, merged.level.scratch);
  sums.y += bodies.apply(direction_, product);
  const auto alpha = static_cast<float>(sums.y <= 0 ? 0 : sums.x / sums.y);
  bodies.move(alpha, rhs);
  return largest_residual([alpha](Level& level, auto& /*b*/, auto& x, auto& direction, int slot) {
    return HWY_DYNAMIC_DISPATCH(step_block)(alpha, direction[slot], level.scratch[slot], x[slot], level.rhs[slot]);
  });
}

double PoissonSolver::iterate() {
  // Rounding leaves a constant in a sealed region's residual. No step can remove it, and chasing it would diverge.
  sealed_.remove_mean(multigrid_.fine().rhs, merged.level.rhs);
  pistons_.set_loads_aside(multigrid_.fine(), merged.level);
  double norm = multigrid_.v_cycle();
  norm += pistons_.bear_loads(multigrid_.fine(), merged.level);
  const double beta = previous_norm_ > 0 ? norm / previous_norm_ : 0;
  turn(fine(), fine().solution, beta, direction_);
  turn(merged.level, merged.level.solution, beta, merged.direction);
  previous_norm_ = norm;
  return descend();
}

void PoissonSolver::relax(int sweeps) {
  Level& level = multigrid_.fine();
  smooth_from_zero(level, relaxation_weight);
  for (int sweep = 1; sweep < sweeps; ++sweep) smooth(level, relaxation_weight);
  if (!bodies.rows.empty()) {
    // The sweeps know nothing of the bodies, and a whole step would throw a light one about.
    turn(level, level.solution, 0, direction_);
    descend();
    return;
  }
  for_active(level, [&](int slot) {
    std::transform(solution[slot], solution[slot] + block_cells, level.solution[slot], solution[slot], std::plus());
  });
}

double PoissonSolver::recompute_residual() {
  if (!bodies.rows.empty()) balance_sealed();
  // The stencils leave out the junctions, which meanwhile count as sources.
  merged.apply_junctions(solution, merged.solution, -1, rhs, merged.rhs);
  const double largest = largest_residual([](Level& level, auto& b, auto& x, auto& /*direction*/, int slot) {
    return HWY_DYNAMIC_DISPATCH(true_residual_block)(level, b, x, slot);
  });
  merged.apply_junctions(solution, merged.solution, 1, rhs, merged.rhs);
  return largest;
}

SolveResult PoissonSolver::solve(const SolveOptions& options, const Field<float>* guess) {
  double trusted = start();
  double running = trusted;
  if (guess != nullptr) {
    turn(fine(), *guess, 0, direction_);
    running = descend();
  }
  history_.assign(1, running);
  const auto finish = [&](int iterations, double residual) {
    return SolveResult{iterations, residual, residual <= options.tolerance};
  };
  if (options.method == PressureSolver::relaxation) {
    relax(options.max_iterations);
    return finish(options.max_iterations, history_.emplace_back(recompute_residual()));
  }
  for (int iterations = 0;; ++iterations) {
    const bool last = iterations == options.max_iterations || !std::isfinite(running);
    if (last || running <= std::max(options.tolerance, trusted_fall * trusted)) {
      trusted = recompute_residual();
      if (last || trusted <= options.tolerance) return finish(iterations, trusted);
      if (trusted > 2 * running) previous_norm_ = 0;  // The earlier directions were conjugate to another problem.
    }
    running = iterate();
    if (history_.size() < most_history) history_.push_back(running);
  }
}

void PoissonSolver::solve_roughly(double reduction, int max_iterations) {
  bodies = {};
  pistons_.give_back(sealed_);
  balance_sealed();
  double running = start();
  const double target = reduction * running;
  for (int i = 0; i < max_iterations && running > target; ++i) running = iterate();
}

}  // namespace upwell::cpu
#endif
