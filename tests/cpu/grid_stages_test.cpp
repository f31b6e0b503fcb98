/// The stages between the transfers, against scalar references.
#include "support/instruction_sets.hpp"
#include "support/stage_rig.hpp"

namespace upwell::test {
namespace {

constexpr double projected_dt = 0.02;

class GridStages : public EveryInstructionSet {
 protected:
  void SetUp() override {
    EveryInstructionSet::SetUp();
    rig.seed_disorder();
    rig.rebuild_grid();
    rig.backend.add_forces(projected_dt);
    solve = rig.backend.project(projected_dt, {});
  }

  /// Across a wet face, of a potential that is zero at the surface.
  template <class Potential>
  double gradient(const Potential& potential, int axis, const ivec3& face) {
    if (rig.read(grid.wet_fraction[axis])(face) == 0) return 0;
    const auto [low, high] = std::minmax({distance(face), distance(face - unit(axis))});
    const double depth = std::max<double>(-low, least_depth);
    return (potential(face) - potential(face - unit(axis))) * (depth + std::max(high, 0.0)) / depth;
  }

  /// The mean of `values` over the 3³ faces around one, or `otherwise` if they have no weight.
  template <class Weight>
  double mean_around(const ivec3& face, const cpu::Field<float>& values, const Weight& weight, double otherwise) {
    double sum = 0;
    double total = 0;
    for_each_point(face - 1, face + 2, [&](const ivec3& other) {
      sum += weight(other) * rig.read(values)(other);
      total += weight(other);
    });
    return total > 0 ? sum / total : otherwise;
  }

  double distance(const ivec3& cell) { return rig.read(grid.surface_distance)(cell); }

  StageRig rig{cluttered_tank()};
  const cpu::Grid& grid = rig.grid();
  SolveResult solve;
};

TEST_P(GridStages, ProjectSubtractsTheGradientOfThePressureThatItKeeps) {
  const auto potential = [&](const ivec3& cell) {
    return rig.read(grid.pressure)(cell) * projected_dt / rig.tank().cell;
  };
  for (int axis = 0; axis < 3; ++axis) {
    const auto expected = [&](const ivec3& face) {
      return rig.read(grid.velocity[axis])(face) + rig.tank().gravity[axis] * projected_dt -
             gradient(potential, axis, face);
    };
    EXPECT_TRUE(rig.agrees(grid.solved_velocity[axis], expected, 1e-5));
  }
}

TEST_P(GridStages, ProjectLeavesTheDivergenceThatItReports) {
  double worst = 0;
  for_each_cell(grid.blocks, [&](const ivec3& cell, cpu::CellRef /*stored*/) {
    double outflow = 0;
    for (int side = 0; side < 6 && distance(cell) < 0; ++side) {
      const ivec3 face = face_on(cell, side);
      outflow += step_to(side)[side / 2] * rig.read(grid.wet_fraction[side / 2])(face) *
                 rig.read(grid.solved_velocity[side / 2])(face);
    }
    worst = std::max(worst, std::abs(outflow) / rig.tank().cell);
  });
  EXPECT_TRUE(solve.converged);
  EXPECT_LE(solve.residual, 1e-4);
  EXPECT_NEAR(worst, solve.residual, 5e-6);  // The faces are 32-bit.
}

TEST_P(GridStages, WetFacesWithoutParticlesTakeTheVelocityAroundThem) {
  int empty = 0;
  for_each_cell(grid.blocks, [&](const ivec3& face, cpu::CellRef stored) {
    for (int axis = 0; axis < 3; ++axis) {
      if (grid.wet_fraction[axis][stored] == 0 || grid.weight[axis][stored] > 0) continue;
      ++empty;
      EXPECT_NEAR(grid.velocity[axis][stored], mean_around(face, grid.velocity[axis], rig.read(grid.weight[axis]), 0),
                  1e-5);
    }
  });
  EXPECT_GT(empty, 0);
}

TEST_P(GridStages, ExtendVelocityMatchesTheReferenceOnOpenFaces) {
  rig.backend.extend_velocity();
  for (int axis = 0; axis < 3; ++axis) {
    const auto wet = rig.read(grid.wet_fraction[axis]);
    const auto expected = [&](const ivec3& face) {
      if (rig.read(grid.open_fraction[axis])(face) == 0) return rig.read(grid.new_velocity[axis])(face);
      const auto weight = [&](const ivec3& other) {
        const ivec3 offset = glm::abs(other - face);
        return wet(other) * std::pow(16.0, -offset.x - offset.y - offset.z);
      };
      const double own = rig.read(grid.solved_velocity[axis])(face);
      return wet(face) > 0 ? own : mean_around(face, grid.solved_velocity[axis], weight, own);
    };
    EXPECT_TRUE(rig.agrees(grid.new_velocity[axis], expected, 1e-5));
  }
}

TEST_P(GridStages, CorrectDensityMatchesTheReference) {
  const DensityOptions options;
  rig.backend.correct_density(options);
  const cpu::PoissonSolver& solver = rig.backend.solver();
  const auto is_unknown = [&](const ivec3& cell) { return rig.read(solver.fine().inverse_diagonal)(cell) > 0; };
  const auto capacity = rig.read(grid.capacity);
  const auto excess = rig.read(grid.excess);
  const auto wanted = [&](const ivec3& cell) {
    double error = excess(cell);
    for (int side = 0; side < 6; ++side) {
      const ivec3 other = cell + step_to(side);
      if (!is_unknown(other)) error += std::max(capacity(cell) - capacity(other), 0.0) * excess(other);
    }
    const double lowest = rig.read(solver.fine().matrix.air)(cell) > 0 ? 0 : -options.max_error;
    return is_unknown(cell) ? options.rate * std::clamp<double>(error, lowest, options.max_error) : 0;
  };
  const auto posed = [&](const ivec3& cell) { return is_unknown(cell) ? rig.read(solver.rhs)(cell) : 0; };
  EXPECT_TRUE(cells_agree(grid.blocks, posed, wanted, 1e-6));
  for (int axis = 0; axis < 3; ++axis) {
    const auto shift = [&](const ivec3& face) {
      return std::clamp<double>(-gradient(rig.read(solver.solution), axis, face), -options.max_shift,
                                options.max_shift);
    };
    EXPECT_TRUE(rig.agrees(grid.shift[axis], shift, 1e-5));
  }
}

UPWELL_ON_EVERY_INSTRUCTION_SET(GridStages);

}  // namespace
}  // namespace upwell::test
