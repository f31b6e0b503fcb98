#include <map>

#include "audit/mixed_index.hpp"
#include "base/disjoint_sets.hpp"

namespace upwell {
namespace {

/// Each unknown's region. They are numbered by size, largest first.
std::vector<std::size_t> number_regions(const MixedIndex& system) {
  const int rows = static_cast<int>(system.size());
  DisjointSets sets(rows);
  for (int i = 0; i < rows; ++i) {
    for (int side = 0; side < 6; side += 2) {
      const std::optional<std::size_t> other = system.beside(i, side);
      if (other && system.row(i).couplings[side] > 0) sets.join(i, static_cast<int>(*other));
    }
  }
  for (const MixedIndex::Junction& junction : system.junctions()) {
    for (const auto& [cell, share] : junction.cells)
      sets.join(static_cast<int>(junction.merged), static_cast<int>(cell));
  }
  std::vector<int> sizes(rows);
  std::vector<int> roots;
  for (int i = 0; i < rows; ++i) {
    if (sizes[sets.find(i)]++ == 0) roots.push_back(i);
  }
  std::ranges::stable_sort(roots, std::greater(), [&sizes](int root) { return sizes[root]; });
  std::vector<std::size_t> regions(rows);
  for (std::size_t i = 0; i < roots.size(); ++i) regions[roots[i]] = i;
  for (int i = 0; i < rows; ++i) regions[i] = regions[sets.find(i)];
  return regions;
}

using Entries = std::map<std::pair<std::size_t, std::size_t>, double>;

/// A junction adds its coupling times w wᵀ, where w is −1 for the merged cell and the shares for the fine ones.
Entries junction_entries(const MixedIndex& system) {
  Entries added;
  for (auto [merged, side, weights, coupling] : system.junctions()) {
    added[{merged, merged}] -= system.row(merged).couplings[side];
    weights.emplace_back(merged, -1);
    for (const auto& [row, a] : weights) {
      for (const auto& [column, b] : weights) {
        if (column <= row) added[{row, column}] += coupling * a * b;
      }
    }
  }
  return added;
}

}  // namespace

SolveSummary summarize(const SolveSnapshot& solve, std::size_t worst_cells) {
  const MixedIndex system(solve);
  const std::vector<std::size_t> regions = number_regions(system);
  const std::vector<double> residuals = system.residuals();
  SolveSummary summary;
  summary.wet_regions.resize(regions.empty() ? 0 : std::ranges::max(regions) + 1, {.sealed = true});
  std::vector<Bounds> bounds(summary.wet_regions.size());
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const double side = system.width(i) * solve.cell;
    const dvec3 corner = to_glm(solve.origin) + dvec3(LevelIndex::cell_of(system.row(i))) * side;
    // What is not finite sorts as the worst.
    const double residual = std::fmin(std::abs(residuals[i]), infinity);
    WetRegion& region = summary.wet_regions[regions[i]];
    ++region.cells;
    region.sealed = region.sealed && system.row(i).air == 0;
    region.net_inflow += system.flow(i).rhs * solve.cell * solve.cell;
    region.residual = std::max(region.residual, residual);
    bounds[regions[i]].add({corner, corner + side});
    summary.worst_cells.push_back({i, regions[i], to_vec3(corner + side / 2), residual});
  }
  for (std::size_t i = 0; i < bounds.size(); ++i)
    summary.wet_regions[i].bounds = {to_vec3(bounds[i].low), to_vec3(bounds[i].high)};
  std::ranges::stable_sort(summary.worst_cells, std::greater(), &CellResidual::residual);
  summary.worst_cells.resize(std::min(worst_cells, regions.size()));
  return summary;
}

std::vector<MatrixEntry> lower_triangle(const SolveSnapshot& solve) {
  const MixedIndex system(solve);
  Entries added = junction_entries(system);
  std::vector<MatrixEntry> entries;
  const auto add = [&](std::size_t row, std::size_t column, double value) {
    const auto more = added.extract({row, column});
    entries.push_back({row, column, value + (more ? more.mapped() : 0)});
  };
  for (std::size_t i = 0; i < system.size(); ++i) {
    const SolveSnapshot::Row& row = system.row(i);
    for (int side = 0; side < 6; ++side) {
      const std::optional<std::size_t> other = system.beside(i, side);
      if (other && *other < i && row.couplings[side] != 0) add(i, *other, -row.couplings[side]);
    }
    add(i, i, LevelIndex::diagonal_of(row));
  }
  for (const auto& entry : added) entries.push_back({entry.first.first, entry.first.second, entry.second});
  return entries;
}

}  // namespace upwell
