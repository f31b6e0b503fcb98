/// The multigrid's kernels against sparse matrix algebra, and the properties that conjugate gradients need.
#include "cpu/pressure/multigrid.hpp"

#include <Eigen/Eigenvalues>

#include "support/instruction_sets.hpp"
#include "support/poisson.hpp"

namespace upwell::test {
namespace {

/// Copies each coarse unknown to the aggregated ones among its eight cells.
Csr prolongation(const cpu::Level& fine, const cpu::Level& coarse) {
  const Unknowns cells(fine.matrix);
  const Unknowns aggregates(coarse.matrix);
  const Vector aggregated = cells.gather(fine.aggregated);
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < cells.size(); ++i) {
    if (aggregated[i] > 0) entries.emplace_back(i, aggregates.row(cells.cell(i) / 2), 1);
  }
  Csr result(cells.size(), aggregates.size());
  result.setFromTriplets(entries.begin(), entries.end());
  return result;
}

struct Hierarchy {
  explicit Hierarchy(const WetRegion& region) {
    assemble(region, multigrid.fine().matrix);
    multigrid.build();
  }

  Vector cycle(const Unknowns& unknowns, const Vector& rhs) {
    unknowns.scatter(rhs, multigrid.fine().rhs);
    const double product = multigrid.v_cycle();
    Vector result = unknowns.gather(multigrid.fine().solution);
    EXPECT_NEAR(product, rhs.dot(result), 1e-4 * rhs.norm() * result.norm());
    return result;
  }

  cpu::Multigrid multigrid;
};

/// Two levels, with random vectors on the fine one.
class MultigridKernels : public EveryInstructionSet {
 protected:
  void SetUp() override {
    EveryInstructionSet::SetUp();
    assemble(wobbly_ball(), fine.matrix);
    cpu::prepare_level(fine);
    cpu::coarsen(fine, coarse);
    cpu::prepare_level(coarse);
    cells = std::make_unique<Unknowns>(fine.matrix);
    a = cells->csr();
    cells->scatter(b = cells->random(1), fine.rhs);
    cells->scatter(x = cells->random(2), fine.solution);
  }

  cpu::Level fine;
  cpu::Level coarse;
  std::unique_ptr<Unknowns> cells;
  Csr a;
  Vector b;
  Vector x;
};

TEST_P(MultigridKernels, TheProblemHasBothCutAndUncutBlocks) {
  const auto uncut = std::ranges::count_if(fine.active, [&](int slot) { return fine.uncut[slot] != 0; });
  EXPECT_GT(uncut, 10);
  EXPECT_LT(uncut + 10, std::ssize(fine.active));
  EXPECT_EQ(fine.unknowns, cells->size());
}

TEST_P(MultigridKernels, CellsTiedToAirJoinNoAggregate) {
  const Vector share = cells->gather(fine.matrix.air).cwiseQuotient(Vector(a.diagonal()));
  const Vector aggregated = cells->gather(fine.aggregated);
  for (int i = 0; i < cells->size(); ++i) {
    if (std::abs(share[i] - most_air_share) < 1e-6) continue;
    ASSERT_EQ(aggregated[i], share[i] < most_air_share ? 1 : 0);
  }
}

TEST_P(MultigridKernels, SmoothingIsDampedJacobi) {
  const Vector expected = x + 0.75 * (b - a * x).cwiseQuotient(Vector(a.diagonal()));
  EXPECT_NEAR(cpu::smooth(fine, 0.75F), b.dot(expected), 1e-2);
  EXPECT_LT(relative_error(cells->gather(fine.solution), expected), 1e-6);
  cpu::smooth_from_zero(fine, 0.5F);
  EXPECT_LT(relative_error(cells->gather(fine.solution), 0.5 * b.cwiseQuotient(Vector(a.diagonal()))), 1e-6);
}

TEST_P(MultigridKernels, RestrictionIsTheTransposeOfProlongation) {
  const Unknowns aggregates(coarse.matrix);
  const Csr p = prolongation(fine, coarse);
  cpu::restrict_residual(fine, coarse);
  EXPECT_LT(relative_error(aggregates.gather(coarse.rhs), p.transpose() * (b - a * x)), 1e-6);
  aggregates.scatter(aggregates.random(3), coarse.solution);
  cpu::prolong(coarse, 1.5F, fine);
  EXPECT_LT(relative_error(cells->gather(fine.solution), x + 1.5 * p * aggregates.random(3)), 1e-6);
}

TEST_P(MultigridKernels, EveryCoarseOperatorIsTheGalerkinProduct) {
  for (const WetRegion& region : {wobbly_ball(), sealed_tank()}) {
    const Hierarchy hierarchy(region);
    ASSERT_GE(hierarchy.multigrid.depth(), 4);
    for (int level = 1; level < hierarchy.multigrid.depth(); ++level) {
      const cpu::Level& above = hierarchy.multigrid.level(level - 1);
      const cpu::Level& below = hierarchy.multigrid.level(level);
      const Csr p = prolongation(above, below);
      const Csr product = Csr(p.transpose()) * Unknowns(above.matrix).csr() * p;
      EXPECT_LT((Unknowns(below.matrix).csr() - product).norm(), 1e-6 * product.norm())
          << region.name << ", level " << level;
    }
  }
}

TEST_P(MultigridKernels, TheOperatorIsSymmetric) {
  // A sweep without damping and without a right-hand side gives x − D⁻¹ A x.
  const auto apply = [&](const Vector& values) -> Vector {
    cells->scatter(Vector::Zero(cells->size()), fine.rhs);
    cells->scatter(values, fine.solution);
    cpu::smooth(fine, 1);
    return (values - cells->gather(fine.solution)).cwiseQuotient(cells->gather(fine.inverse_diagonal));
  };
  EXPECT_NEAR(b.dot(apply(x)), x.dot(apply(b)), 1e-7 * b.norm() * apply(x).norm());
  EXPECT_EQ((a - Csr(a.transpose())).norm(), 0);
}

UPWELL_ON_EVERY_INSTRUCTION_SET(MultigridKernels);

TEST(VCycle, IsLinearAndSymmetric) {
  for (const WetRegion& region : wet_regions()) {
    Hierarchy hierarchy(region);
    const Unknowns unknowns(hierarchy.multigrid.fine().matrix);
    // Products of the matrix, since a sealed region has no answer to anything else.
    const Vector u = unknowns.csr() * unknowns.random(1);
    const Vector v = unknowns.csr() * unknowns.random(2);
    const Vector mu = hierarchy.cycle(unknowns, u);
    const Vector mv = hierarchy.cycle(unknowns, v);
    // Compared through the matrix, since in a sealed region rounding adds a constant that means nothing.
    const Vector both = hierarchy.cycle(unknowns, 2 * u - 3 * v);
    EXPECT_LT(relative_error(unknowns.csr() * both, unknowns.csr() * (2 * mu - 3 * mv)), 1e-5) << region.name;
    EXPECT_NEAR(u.dot(mv), v.dot(mu), 1e-6 * u.norm() * mv.norm()) << region.name;
  }
}

TEST(VCycle, AsADenseMatrixItIsSymmetricAndPositiveDefinite) {
  for (WetRegion region : {wobbly_ball(), sealed_tank()}) {
    region.side = region.name == sealed_tank().name ? 9 : 14;
    Hierarchy hierarchy(region);
    ASSERT_GE(hierarchy.multigrid.depth(), 3);
    const Unknowns unknowns(hierarchy.multigrid.fine().matrix);
    Eigen::MatrixXd dense(unknowns.size(), unknowns.size());
    for (int i = 0; i < unknowns.size(); ++i)
      dense.col(i) = hierarchy.cycle(unknowns, Vector::Unit(unknowns.size(), i));
    EXPECT_LT((dense - dense.transpose()).norm(), 1e-5 * dense.norm()) << region.name;
    EXPECT_EQ(dense.llt().info(), Eigen::Success) << region.name;
  }
}

}  // namespace
}  // namespace upwell::test
