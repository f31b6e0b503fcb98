#pragma once

#include "audit/level_index.hpp"

namespace upwell {

/// All unknowns of a snapshot as one system: the rows of its first level, and then its merged cells.
class MixedIndex {
 public:
  /// A merged cell's side that has fine cells beyond it.
  struct Junction {
    std::size_t merged;
    int side;
    /// Their rows, each with its share of the side's area.
    std::vector<std::pair<std::size_t, double>> cells;
    /// Between the merged cell and their mean.
    double coupling;
  };

  /// Throws an `InputError` unless the snapshot's parts fit each other.
  explicit MixedIndex(const SolveSnapshot& solve);

  const LevelIndex& fine() const { return fine_; }
  const LevelIndex& merged() const { return merged_; }
  const std::vector<Junction>& junctions() const { return junctions_; }

  std::size_t size() const { return fine_.rows().size() + merged_.rows().size(); }
  bool is_merged(std::size_t unknown) const { return unknown >= fine_.rows().size(); }
  /// The fine cells along its side.
  int width(std::size_t unknown) const { return is_merged(unknown) ? 2 : 1; }
  const SolveSnapshot::Row& row(std::size_t unknown) const;
  const SolveSnapshot::Flow& flow(std::size_t unknown) const;
  /// The unknown of the same size across a side.
  std::optional<std::size_t> beside(std::size_t unknown, int side) const;

  /// What turns its net flow into a divergence, 1/s.
  double per_volume(std::size_t unknown) const { return 1 / (solve_.cell * std::pow(width(unknown), 3)); }
  /// b − A x for each, as a divergence.
  std::vector<double> residuals() const;

 private:
  void find_junction(std::size_t merged, int side);

  const SolveSnapshot& solve_;
  LevelIndex fine_;
  LevelIndex merged_;
  std::vector<Junction> junctions_;
};

}  // namespace upwell
