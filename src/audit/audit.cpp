#include <fmt/format.h>

#include "audit/inventory_audit.hpp"
#include "base/parallel.hpp"
#include "solver/formulas.hpp"

namespace upwell {
namespace {

using Row = SolveSnapshot::Row;

constexpr double float_rounding = std::numeric_limits<float>::epsilon();
/// A coefficient is a 32-bit sum of up to 56 terms, and an entry of the factor of up to 64.
constexpr double most_error = 64 * float_rounding;

void keep_largest(double& largest, double error) { largest = Largest()(largest, std::abs(error)); }

/// Merged cells have junctions where they have no neighbour.
double symmetry_error(const LevelIndex& level, bool has_junctions = false) {
  double error = 0;
  for (std::size_t i = 0; i < level.rows().size(); ++i) {
    const Row& row = level.rows()[i];
    for (int side = 0; side < 6; ++side) {
      const std::optional<std::size_t> other = level.beside(i, side);
      if (!other && has_junctions) continue;
      const double across = other ? level.rows()[*other].couplings[side ^ 1] : 0;
      keep_largest(error, (row.couplings[side] - across) / LevelIndex::diagonal_of(row));
    }
  }
  return error;
}

/// A coarse cell's six couplings, and then its air.
using Coefficients = std::array<double, 7>;

/// Adds what an aggregated row gives to its coarse cell in Pᵀ A P.
void add_to_aggregate(const LevelIndex& fine, std::size_t index, Coefficients& sums) {
  const Row& row = fine.rows()[index];
  sums[6] += row.air;
  for (int side = 0; side < 6; ++side) {
    const std::optional<std::size_t> other = fine.beside(index, side);
    if (!other || fine.rows()[*other].aggregated == 0) {
      sums[6] += row.couplings[side];
    } else if (row.cell[side / 2] % 2 == side % 2) {
      sums[side] += row.couplings[side];
    }
  }
}

/// What the merged cells add to the second level: twice their couplings, and the areas of their junctions. Returns the
/// largest that has no row to go to.
double add_merged(const MixedIndex& system, const LevelIndex& second, std::vector<Coefficients>& expected) {
  double homeless = 0;
  const auto add = [&](const ivec3& cell, int side, double value) {
    const std::optional<std::size_t> row = second.find(cell);
    (row ? expected[*row][side] : homeless) += value;
  };
  for (std::size_t i = system.fine().rows().size(); i < system.size(); ++i) {
    for (int side = 0; side < 6; ++side) {
      if (system.beside(i, side)) add(LevelIndex::cell_of(system.row(i)), side, 2 * system.row(i).couplings[side]);
    }
  }
  for (const auto& [merged, side, cells, coupling] : system.junctions()) {
    const ivec3 cell = LevelIndex::cell_of(system.row(merged));
    add(cell, side, system.flow(merged).open_fractions[side]);
    add(cell + step_to(side), side ^ 1, system.flow(merged).open_fractions[side]);
  }
  return homeless;
}

/// `system` is given if `fine` is its first level.
double galerkin_error(const LevelIndex& fine, const LevelIndex& coarse, const MixedIndex* system) {
  std::vector<Coefficients> expected(coarse.rows().size());
  // An aggregate that is sealed in itself has no coefficients, and so no row.
  Coefficients without_row{};
  for (std::size_t i = 0; i < fine.rows().size(); ++i) {
    if (fine.rows()[i].aggregated == 0) continue;
    const std::optional<std::size_t> parent = coarse.find(LevelIndex::cell_of(fine.rows()[i]) / 2);
    add_to_aggregate(fine, i, parent ? expected[*parent] : without_row);
  }
  double error = std::ranges::max(without_row) + (system != nullptr ? add_merged(*system, coarse, expected) : 0);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Row& row = coarse.rows()[i];
    for (int k = 0; k < 7; ++k) {
      keep_largest(error, ((k < 6 ? row.couplings[k] : row.air) - expected[i][k]) / LevelIndex::diagonal_of(row));
    }
  }
  return error;
}

double factor_error(const LevelIndex& bottom, const std::vector<double>& factor) {
  const std::size_t size = bottom.rows().size();
  double error = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const Row& row = bottom.rows()[i];
    std::vector<double> expected(size);
    expected[i] = LevelIndex::diagonal_of(row) * (1 + double{bottom_shift});
    for (int side = 0; side < 6; ++side) {
      if (const std::optional<std::size_t> other = bottom.beside(i, side)) expected[*other] = -row.couplings[side];
    }
    for (std::size_t j = 0; j < size; ++j) {
      for (std::size_t k = 0; k < size; ++k) expected[j] -= factor[i * size + k] * factor[j * size + k];
      keep_largest(error,
                   expected[j] / std::sqrt(LevelIndex::diagonal_of(row) * LevelIndex::diagonal_of(bottom.rows()[j])));
    }
  }
  return error;
}

void check_hierarchy(const SolveSnapshot& solve, const MixedIndex& system, SolveAudit& result) {
  std::vector<LevelIndex> coarse(solve.levels.begin() + 1, solve.levels.end());
  const auto level = [&](std::size_t i) -> const LevelIndex& { return i == 0 ? system.fine() : coarse[i - 1]; };
  result.symmetry_error = symmetry_error(system.merged(), true);
  for (std::size_t i = 0; i < solve.levels.size(); ++i) {
    keep_largest(result.symmetry_error, symmetry_error(level(i)));
    if (i > 0)
      keep_largest(result.coefficient_error, galerkin_error(level(i - 1), level(i), i == 1 ? &system : nullptr));
    for (const Row& row : level(i).rows()) {
      keep_largest(result.coefficient_error, row.inverse_diagonal * LevelIndex::diagonal_of(row) - 1);
    }
  }
  result.factor_error = factor_error(level(coarse.size()), solve.factor);
}

/// Returns how far the divergence in any cell is from its residual, beyond what 32-bit faces can hold.
double check_flows(const MixedIndex& system, SolveAudit& result) {
  const std::vector<double> residuals = system.residuals();
  double unexplained = 0;
  for (std::size_t i = 0; i < system.size(); ++i) {
    const SolveSnapshot::Flow& flow = system.flow(i);
    double inflow = flow.source;
    double size = system.row(i).air * std::abs(flow.solution);
    for (int side = 0; side < 6; ++side) {
      const double flux = double{flow.open_fractions[side]} * flow.velocities[side];
      inflow += side % 2 == 0 ? flux : -flux;
      size += std::abs(flux);
    }
    const double divergence = inflow * system.per_volume(i);
    keep_largest(result.residual, residuals[i]);
    keep_largest(result.divergence, divergence);
    unexplained =
        Largest()(unexplained, std::abs(divergence - residuals[i]) - 4 * float_rounding * size * system.per_volume(i));
  }
  return unexplained;
}

}  // namespace

SolveAudit audit(const SolveSnapshot& solve) {
  SolveAudit result;
  const MixedIndex system(solve);
  const double unexplained = check_flows(system, result);
  check_hierarchy(solve, system, result);
  audit_inventory(solve, system, result);

  // A pair of floats holds about 44 bits of the solution.
  double largest_term = 0;
  for (std::size_t i = 0; i < system.size(); ++i)
    keep_largest(largest_term, std::abs(system.flow(i).solution) + std::abs(system.flow(i).rhs));
  const double slack = 1e-5 * solve.residual + 1e-12 * largest_term / solve.cell;

  const auto require = [&result](bool holds, std::string failure) {
    if (!holds) result.failures.push_back(std::move(failure));
  };
  require(result.coefficient_error <= most_error,
          fmt::format("a coefficient is off by {:.3g} of its diagonal", result.coefficient_error));
  require(result.symmetry_error <= most_error,
          fmt::format("two cells differ on their shared face by {:.3g} of a diagonal", result.symmetry_error));
  require(result.factor_error <= most_error,
          fmt::format("the Cholesky factor is off by {:.3g} of the diagonal", result.factor_error));
  require(std::abs(result.residual - solve.residual) <= slack,
          fmt::format("the residual is {:.6g}/s, but {:.6g}/s was reported", result.residual, solve.residual));
  require(!solve.converged || result.residual <= solve.tolerance + slack,
          "the solve was called converged, but is short of its tolerance");
  require(unexplained <= slack,
          fmt::format("the faces have a divergence of {:.3g}/s that the residual does not explain", unexplained));
  return result;
}

}  // namespace upwell
