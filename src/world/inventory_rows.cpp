#include "world/inventory_rows.hpp"

#include <bit>

#include "solver/owners.hpp"
#include "solver/snapshot_rows.hpp"

namespace upwell {

std::vector<SolveSnapshot::InventoryCell> inventory_rows(const Tank& tank, bool passive,
                                                         std::span<const SavedStocks> before,
                                                         std::span<const InventoryFlows> flows,
                                                         std::span<const SavedStocks> after) {
  const auto plain = [](const vec4& content) { return std::bit_cast<std::array<float, 4>>(content); };
  std::vector<SolveSnapshot::InventoryCell> rows;
  for (std::size_t slot = 0; slot < before.size(); ++slot) {
    const Walls walls = coarse_walls_of(tank, before[slot].block);
    cells_in_tank(tank, before[slot].block).for_each([&](const ivec3& cell) {
      const int i = cell_index(cell);
      const Stock& stock = before[slot].cells[i];
      const CoarseFaces& faces = flows[slot].faces[i];
      const auto& [across] = flows[slot].transfers[i];
      const bool idle = stock.content == vec4(0) && after[slot].cells[i].content == vec4(0) && faces.flow == vec3(0);
      if (passive ? idle : !is_owned(stock.role)) return;
      rows.push_back({.cell = snapshot_cell(before[slot].block, i),
                      .room = room_in(walls, cell),
                      .limit = passive && stock.content.w != 0 ? flows[slot].limits[i] : 1,
                      .flows = to_float3(faces.flow),
                      .drifts = to_float3(faces.drift),
                      .before = plain(stock.content),
                      .after = plain(after[slot].cells[i].content),
                      .transfers = {plain(across[0]), plain(across[1]), plain(across[2])}});
    });
  }
  return rows;
}

}  // namespace upwell
