#include "cpu/pressure/poisson_solver.hpp"

#include <Eigen/IterativeLinearSolvers>

#include "support/instruction_sets.hpp"
#include "support/poisson.hpp"

namespace upwell::test {
namespace {

cpu::PoissonMatrix& prepared(const WetRegion& region, cpu::PoissonSolver& solver) {
  assemble(region, solver.matrix());
  solver.prepare();
  return solver.matrix();
}

struct Problem {
  explicit Problem(const WetRegion& region)
      : unknowns(prepared(region, solver)), a(unknowns.csr()), sealed(region.name == sealed_tank().name) {}

  Vector solve(const Vector& b, const SolveOptions& options, const cpu::Field<float>* guess = nullptr) {
    unknowns.scatter(b, solver.rhs);
    result = solver.solve(options, guess);
    solver.lower_sealed();
    return unknowns.gather(solver.solution);
  }

  /// As the solver reports it: in a sealed region, the least value is 0.
  Vector anchored(const Vector& x) const { return x.array() - (sealed ? x.minCoeff() : 0); }

  /// Smooth and large, with noise on top.
  Vector made_up_solution() const {
    const auto wave = [this](Eigen::Index i) {
      return 50 * std::sin(glm::dot(dvec3(unknowns.cell(i)), {0.1, 0.2, 0.15}));
    };
    return Vector::NullaryExpr(unknowns.size(), wave) + unknowns.random(1);
  }

  cpu::PoissonSolver solver;
  Unknowns unknowns;
  Csr a;
  bool sealed;
  SolveResult result;
};

using PoissonSolver = EveryInstructionSet;

TEST_P(PoissonSolver, FindsAManufacturedSolutionFarBeyond32Bits) {
  for (const WetRegion& region : wet_regions()) {
    Problem problem(region);
    const Vector wanted = problem.made_up_solution();
    const Vector b = problem.a * wanted;
    const Vector x = problem.solve(b, {.tolerance = 1e-9, .max_iterations = 60});
    EXPECT_TRUE(problem.result.converged) << region.name;
    EXPECT_LT(relative_error(x, problem.anchored(wanted)), 1e-8) << region.name;
    EXPECT_NEAR(problem.result.residual, (b - problem.a * x).lpNorm<Eigen::Infinity>(), 1e-11) << region.name;
  }
}

TEST_P(PoissonSolver, FindsEachSealedRegionApart) {
  cpu::PoissonSolver solver;
  assemble({"box", 20, [](const dvec3& /*p*/) { return true; }, false}, solver.matrix());
  cpu::PoissonMatrix& matrix = solver.matrix();
  // Three walls make eight rooms, and one of them has a vent.
  for_each_cell(matrix.blocks, [&](const ivec3& cell, cpu::CellRef stored) {
    for (int axis = 0; axis < 3; ++axis) {
      if (cell[axis] == 7 + axis) matrix.coupling[axis][stored] = 0;
    }
    if (cell == ivec3(19)) matrix.air[stored] = 1;
  });
  solver.prepare();
  cpu::SealedRegions sealed;
  sealed.find(solver.fine(), solver.merged);
  EXPECT_EQ(sealed.regions.size(), 7);
}

UPWELL_ON_EVERY_INSTRUCTION_SET(PoissonSolver);

TEST(PressureSolve, AgreesWithEigensConjugateGradients) {
  for (const WetRegion& region : wet_regions()) {
    Problem problem(region);
    Vector b = problem.unknowns.random(2);
    if (problem.sealed) b.array() -= b.mean();
    Eigen::ConjugateGradient<Csr, Eigen::Lower | Eigen::Upper> reference(problem.a);
    const Vector expected = reference.setTolerance(1e-12).solve(b);
    ASSERT_EQ(reference.info(), Eigen::Success) << region.name;
    const Vector x = problem.solve(b, {.tolerance = 1e-9, .max_iterations = 60});
    EXPECT_TRUE(problem.result.converged) << region.name;
    EXPECT_LT(relative_error(x, problem.anchored(expected)), 1e-8) << region.name;
  }
}

TEST(PressureSolve, ACappedSolveSaysSoWithItsTrueResidual) {
  Problem problem(wobbly_ball());
  const Vector b = problem.unknowns.random(1);
  const Vector x = problem.solve(b, {.tolerance = 1e-6, .max_iterations = 2});
  EXPECT_FALSE(problem.result.converged);
  EXPECT_EQ(problem.result.iterations, 2);
  EXPECT_NEAR(problem.result.residual, (b - problem.a * x).lpNorm<Eigen::Infinity>(), 1e-7);
}

TEST(PressureSolve, AGoodGuessSavesIterationsAndABadOneCostsNone) {
  Problem problem(wobbly_ball());
  const Vector b = problem.a * problem.made_up_solution();
  const Vector x = problem.solve(b, {});
  const int cold = problem.result.iterations;
  cpu::Field<float> guess;
  guess.resize(problem.solver.matrix().blocks.size());
  problem.unknowns.scatter(7 * x, guess);
  problem.solve(b, {}, &guess);
  EXPECT_LT(problem.result.iterations, cold / 2);
  problem.unknowns.scatter(1e6 * problem.unknowns.random(5), guess);
  problem.solve(b, {}, &guess);
  EXPECT_LE(problem.result.iterations, cold);
}

TEST(PressureSolve, NeedsNoLiquid) {
  cpu::PoissonSolver solver;
  prepared({"dry", 8, [](const dvec3& /*p*/) { return false; }}, solver);
  const SolveResult result = solver.solve({});
  EXPECT_TRUE(result.converged);
  EXPECT_EQ(result.iterations, 0);
}

TEST(PressureSolve, IterationsGrowByAtMostThreeFrom32To256Cells) {
  // The first substep of a dam break in a 1 m tank: the floor stops what gravity has added.
  const auto iterations = [](int side) {
    cpu::PoissonSolver solver;
    prepared({"dam", side, [](const dvec3& p) { return p.x < 0.4 && p.y < 0.6; }, false}, solver);
    const double cell = 1.0 / side;
    for_each_cell(solver.matrix().blocks, [&](const ivec3& at, cpu::CellRef stored) {
      solver.rhs[stored] = at.y == 0 && solver.fine().inverse_diagonal[stored] > 0 ? std::sqrt(9.81 * cell) : 0;
    });
    const SolveResult result = solver.solve({.tolerance = 1e-4 * cell});
    EXPECT_TRUE(result.converged);
    return result.iterations;
  };
  EXPECT_LE(iterations(256), iterations(32) + 3);
}

}  // namespace
}  // namespace upwell::test
