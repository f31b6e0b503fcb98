#include "audit/level_index.hpp"

#include <numeric>

#include "upwell/error.hpp"

namespace upwell {

LevelIndex::LevelIndex(std::span<const Row> rows) : rows_(rows), indices_(rows.size()) {
  for (std::size_t i = 0; i < rows.size(); ++i) indices_[cell_of(rows[i])] = i;
}

double LevelIndex::diagonal_of(const Row& row) {
  return std::accumulate(row.couplings.begin(), row.couplings.end(), double{row.air});
}

std::optional<std::size_t> LevelIndex::find(const ivec3& cell) const {
  const auto found = indices_.find(cell);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> LevelIndex::beside(std::size_t row, int side) const {
  return find(cell_of(rows_[row]) + (side % 2 == 0 ? -unit(side / 2) : unit(side / 2)));
}

LevelIndex fine_level(const SolveSnapshot& solve) {
  if (solve.levels.empty() || solve.flows.size() != solve.levels.front().size() ||
      solve.factor.size() != solve.levels.back().size() * solve.levels.back().size()) {
    throw InputError("the solve is damaged: its levels, flows and factor differ in size");
  }
  return LevelIndex(solve.levels.front());
}

double residual_in(const SolveSnapshot& solve, const LevelIndex& fine, std::size_t row) {
  const double own = solve.flows[row].solution;
  double left = solve.flows[row].rhs - fine.rows()[row].air * own;
  for (int side = 0; side < 6; ++side) {
    const std::optional<std::size_t> other = fine.beside(row, side);
    left -= fine.rows()[row].couplings[side] * (own - (other ? solve.flows[*other].solution : 0));
  }
  return left / solve.cell;
}

}  // namespace upwell
