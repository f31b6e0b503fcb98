#include "audit/level_index.hpp"

#include <numeric>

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
  return find(cell_of(rows_[row]) + step_to(side));
}

}  // namespace upwell
