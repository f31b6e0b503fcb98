#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "solver/block.hpp"
#include "upwell/audit.hpp"

namespace upwell {

/// One level of a snapshot, whose rows are found by their coordinates alone.
class LevelIndex {
 public:
  using Row = SolveSnapshot::Row;

  explicit LevelIndex(std::span<const Row> rows);

  static ivec3 cell_of(const Row& row) { return {row.cell[0], row.cell[1], row.cell[2]}; }
  static double diagonal_of(const Row& row);

  std::span<const Row> rows() const { return rows_; }
  std::optional<std::size_t> find(const ivec3& cell) const;
  /// The row across a side, if there is one.
  std::optional<std::size_t> beside(std::size_t row, int side) const;

 private:
  struct Hash {
    std::size_t operator()(const ivec3& cell) const { return block_key(cell); }
  };

  std::span<const Row> rows_;
  std::unordered_map<ivec3, std::size_t, Hash> indices_;
};

}  // namespace upwell
