/// Turns a back end's blocks into the rows of a `SolveSnapshot`.
#pragma once

#include "solver/shared.hpp"
#include "upwell/audit.hpp"

namespace upwell {

/// What `read(cell, axis)` gives on a cell's six faces. `cell` counts from its block's corner.
template <class Read>
std::array<float, 6> on_faces(const ivec3& cell, const Read& read) {
  std::array<float, 6> values{};
  for (int side = 0; side < 6; ++side) values[side] = read(cell + side % 2 * unit(side / 2), side / 2);
  return values;
}

inline std::array<std::int32_t, 3> snapshot_cell(const ivec3& block, int index) {
  const ivec3 cell = block * block_side + cell_at(index);
  return {cell.x, cell.y, cell.z};
}

/// Adds a merged cell. `across(side)` gives its coupling or its junction's factor there, and then the flow. `solved`
/// has all but its faces.
template <class Across>
void add_merged_row(const Walls& walls, const ivec3& block, int index, const Across& across,
                    const SolveSnapshot::Flow& solved, SolveSnapshot& solve) {
  SolveSnapshot::Row& row = solve.merged.emplace_back(SolveSnapshot::Row{snapshot_cell(block, index)});
  SolveSnapshot::Flow& flow = solve.merged_flows.emplace_back(solved);
  for (int side = 0; side < 6; ++side) {
    if (!is_in_tank(walls, cell_at(index) + step_to(side))) continue;
    const auto [coupling, flux] = across(side);
    row.couplings[side] = coupling;
    flow.open_fractions[side] = areas_of(extent_of(walls, cell_at(index)))[side / 2];
    flow.velocities[side] = static_cast<float>(flux / flow.open_fractions[side]);
  }
}

/// Entries that `SolveSnapshot::residual_history` has at most.
inline constexpr std::size_t most_history = 64;

}  // namespace upwell
