/// The pressure solvers, as the audit sees them, and the audit itself.
#include <gmock/gmock.h>

#include "support/backends.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<SolveSnapshot> solves_of(const SceneBuilder& scene, WorldOptions options, double seconds = 0.06) {
  std::vector<SolveSnapshot> solves;
  options.on_solve = [&solves](const SolveSnapshot& solve) { solves.push_back(solve); };
  World(scene.build(), options).advance(seconds);
  return solves;
}

class Audit : public EveryBackend {};

TEST_P(Audit, FindsSolvesSoundAndChangesNoResult) {
  WorldOptions watched = backend();
  int solves = 0;
  watched.on_solve = [&solves](const SolveSnapshot& solve) {
    const SolveAudit found = audit(solve);
    EXPECT_THAT(found.failures, IsEmpty());
    EXPECT_LE(found.residual, 1e-4);
    EXPECT_EQ(solve.levels.size(), 3);
    EXPECT_EQ(solve.residual_history.size(), solve.iterations + 1);
    ++solves;
  };
  World audited(scenes::splash().build(), watched);
  World plain(scenes::splash().build(), backend());
  for (int frame = 0; frame < 3; ++frame) {
    audited.advance(0.1);
    plain.advance(0.1);
  }
  EXPECT_EQ(solves, 3);
  EXPECT_TRUE(audited.particles().positions == plain.particles().positions);
}

TEST_P(Audit, SeesEveryCappedSolveAndItsRegions) {
  const SceneBuilder two_tanks = scenes::pool(0.4)
                                     .solid(Box{{0.45, -1, -1}, {0.55, 2, 2}})
                                     .liquid(Box{{0.5, 0, 0}, {1, 1, 1}})
                                     .time({.step = 0.02})
                                     .solver({.tolerance = 1e-9, .max_iterations = 1});
  const std::vector<SolveSnapshot> solves = solves_of(two_tanks, backend());
  ASSERT_EQ(solves.size(), 3);
  EXPECT_FALSE(solves[0].converged);
  EXPECT_NEAR(solves[0].time, 0.02, 1e-12);
  EXPECT_THAT(audit(solves[0]).failures, IsEmpty());
  const SolveSummary summary = summarize(solves[0]);
  ASSERT_EQ(summary.wet_regions.size(), 2);
  EXPECT_EQ(summary.wet_regions[0].cells, 9 * 20 * 20);
  EXPECT_TRUE(summary.wet_regions[0].sealed);
  EXPECT_FALSE(summary.wet_regions[1].sealed);
  EXPECT_NEAR(std::abs(summary.worst_cells.at(0).residual), solves[0].residual, 1e-5 * solves[0].residual);
}

TEST_P(Audit, SettlingComesBeforeTimeZero) {
  const auto solves = solves_of(scenes::dam_break(8).time({.fps = 10, .settle = 0.2}), backend(), 0.1);
  ASSERT_EQ(solves.size(), 3);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(solves[i].time, 0.1 * (i - 1), 1e-12);
}

TEST_P(Audit, RelaxationTakesItsSweepsAndOwnsUpToWhatIsLeft) {
  const auto solve = [](std::optional<int> sweeps) {
    return solves_of(scenes::dam_break(12).solver({.max_iterations = sweeps, .pressure = PressureSolver::relaxation}),
                     backend(), 0.01)
        .at(0);
  };
  const SolveSnapshot usual = solve(std::nullopt);
  EXPECT_EQ(usual.iterations, 120);
  EXPECT_FALSE(usual.converged);
  EXPECT_THAT(audit(usual).failures, IsEmpty());
  EXPECT_GT(solve(1).residual, solve(7).residual);
  EXPECT_GT(solve(7).residual, usual.residual);
  EXPECT_TRUE(solve(1500).converged);
}

UPWELL_ON_EVERY_BACKEND(Audit);

TEST(Relaxation, LeavesTheSameResidualOnBothBackEnds) {
  for (const int sweeps : {1, 2, 25}) {
    const SceneBuilder scene =
        scenes::splash().solver({.max_iterations = sweeps, .pressure = PressureSolver::relaxation});
    EXPECT_NEAR(solves_of(scene, on_vulkan).back().residual / solves_of(scene, on_cpu).back().residual, 1, 1e-3)
        << sweeps;
  }
}

// In 32 bits alone, this solve would stall a thousand times higher.
TEST(FloatPairs, SolveAHardImpactToTheTolerance) {
  const SceneBuilder impact =
      SceneBuilder({0.2, 2, 0.2}).cell(0.025).liquid(scenes::below(1.5), {0, -20, 0}).solver({.tolerance = 1e-6});
  for (const bool pairs : {false, true}) {
    const SolveSnapshot solve = solves_of(impact, {.backend = BackendKind::vulkan, .float_pairs = pairs}, 0.001).at(0);
    EXPECT_TRUE(solve.converged);
    EXPECT_THAT(audit(solve).failures, IsEmpty());
    EXPECT_LE(audit(solve).residual, 1.01e-6);
  }
}

// Cut faces make the products inexact, which a fused multiply-add in the pairs' arithmetic would then spoil.
TEST(FloatPairs, ReportTheTrueResidualAmongCutCells) {
  const auto solves = solves_of(scenes::splash().time({.fps = 30, .settle = 0.3}),
                                {.backend = BackendKind::vulkan, .float_pairs = true});
  ASSERT_EQ(solves.size(), 10);
  for (const SolveSnapshot& solve : solves) EXPECT_THAT(audit(solve).failures, IsEmpty());
}

TEST(AuditOfAFaultySolve, NamesEachKindOfFault) {
  const SolveSnapshot sound = solves_of(scenes::splash(), on_cpu).at(0);
  const auto failures = [&sound](const auto& spoil) {
    SolveSnapshot solve = sound;
    spoil(solve);
    return audit(solve).failures;
  };
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.levels[1][5].air += 0.01F; }),
              Contains(HasSubstr("coefficient")));
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.levels[0][9].couplings[1] *= 1.01F; }),
              Contains(HasSubstr("shared face")));
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.factor[0] *= 1.001; }), Contains(HasSubstr("Cholesky")));
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.flows[9].solution += 1e-4; }),
              Contains(HasSubstr("was reported")));
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.flows[9].velocities[1] += 1e-4F; }),
              Contains(HasSubstr("does not explain")));
  EXPECT_THAT(failures([](SolveSnapshot& solve) { solve.tolerance = solve.residual / 2; }),
              Contains(HasSubstr("called converged")));
}

}  // namespace
}  // namespace upwell::test
