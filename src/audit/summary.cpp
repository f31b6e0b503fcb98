#include "audit/level_index.hpp"
#include "base/disjoint_sets.hpp"

namespace upwell {
namespace {

/// Each row's region. They are numbered by size, largest first.
std::vector<std::size_t> number_regions(const LevelIndex& fine) {
  const int rows = static_cast<int>(fine.rows().size());
  DisjointSets sets(rows);
  for (int i = 0; i < rows; ++i) {
    for (int side = 0; side < 6; side += 2) {
      const std::optional<std::size_t> other = fine.beside(i, side);
      if (other && fine.rows()[i].couplings[side] > 0) sets.join(i, static_cast<int>(*other));
    }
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

}  // namespace

SolveSummary summarize(const SolveSnapshot& solve, std::size_t worst_cells) {
  const LevelIndex fine = fine_level(solve);
  const std::vector<std::size_t> regions = number_regions(fine);
  SolveSummary summary;
  summary.wet_regions.resize(regions.empty() ? 0 : std::ranges::max(regions) + 1, {.sealed = true});
  std::vector<Bounds> bounds(summary.wet_regions.size());
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const dvec3 corner = to_glm(solve.origin) + dvec3(LevelIndex::cell_of(fine.rows()[i])) * solve.cell;
    // What is not finite sorts as the worst.
    const double residual = std::fmin(std::abs(residual_in(solve, fine, i)), infinity);
    WetRegion& region = summary.wet_regions[regions[i]];
    ++region.cells;
    region.sealed = region.sealed && fine.rows()[i].air == 0;
    region.net_inflow += solve.flows[i].rhs * solve.cell * solve.cell;
    region.residual = std::max(region.residual, residual);
    bounds[regions[i]].add({corner, corner + solve.cell});
    summary.worst_cells.push_back({i, regions[i], to_vec3(corner + solve.cell / 2), residual});
  }
  for (std::size_t i = 0; i < bounds.size(); ++i)
    summary.wet_regions[i].bounds = {to_vec3(bounds[i].low), to_vec3(bounds[i].high)};
  std::ranges::stable_sort(summary.worst_cells, std::greater(), &CellResidual::residual);
  summary.worst_cells.resize(std::min(worst_cells, regions.size()));
  return summary;
}

std::vector<MatrixEntry> lower_triangle(const SolveSnapshot& solve) {
  const LevelIndex fine = fine_level(solve);
  std::vector<MatrixEntry> entries;
  for (std::size_t i = 0; i < fine.rows().size(); ++i) {
    const SolveSnapshot::Row& row = fine.rows()[i];
    for (int side = 0; side < 6; ++side) {
      const std::optional<std::size_t> other = fine.beside(i, side);
      if (other && *other < i && row.couplings[side] != 0) entries.push_back({i, *other, -row.couplings[side]});
    }
    entries.push_back({i, i, LevelIndex::diagonal_of(row)});
  }
  return entries;
}

}  // namespace upwell
