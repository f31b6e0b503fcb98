#include "solver/owners.hpp"

namespace upwell {

bool is_sound(const SavedStocks& stocks, const Tank& tank, Adaptive mode) {
  const bool within = smallest(stocks.block) >= 0 && smallest(block_of(tank.cells - 1) / 2 - stocks.block) >= 0;
  if (mode == Adaptive::off || !within) return false;
  const CellMask inside = cells_in_tank(tank, stocks.block);
  const uint band_roles = mode == Adaptive::full ? ~0U : ~role_merged;
  const auto is_unsound = [&](const ivec3& cell) {
    const auto& [content, role, pressure] = stocks.cells[cell_index(cell)];
    return (role & ~(has_band(mode) && inside.has(cell) ? band_roles : 0)) != 0 ||
           (is_merged(role) && !is_owned(role)) || (is_owned(role) && !(std::abs(content.w) <= 2 * coarse_particles));
  };
  return !CellMask::where(is_unsound).any();
}

}  // namespace upwell
