/// Turns a back end's blocks into the rows of a `SolveSnapshot`.
#pragma once

#include "solver/block.hpp"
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

/// Entries that `SolveSnapshot::residual_history` has at most.
inline constexpr std::size_t most_history = 64;

}  // namespace upwell
