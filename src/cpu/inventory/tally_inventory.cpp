#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {

InventoryTotals tally_inventory(const Tank& tank, const Inventory& inventory) {
  return parallel_reduce(inventory.blocks.size(), Schedule::even, InventoryTotals(), [&](int slot) {
    const Walls walls = coarse_walls_of(tank, inventory.blocks.block(slot));
    InventoryTotals totals;
    float squared_speed = 0;
    for (int i = 0; i < block_cells; ++i) {
      const auto& [content, role, pressure] = inventory.stocks[slot][i];
      if (content == vec4(0)) continue;
      totals.content += content;
      totals.stir += stir_of(content);
      if (has_band(inventory.mode) && !is_owned(role)) continue;
      totals.peak_fill = std::max<double>(totals.peak_fill, fill_of(walls, cell_at(i), content.w));
      if (!is_owned(role)) continue;
      const vec3 velocity = inventory.motions[slot][i];
      totals.squared_speeds += content.w * glm::dot(velocity, velocity);
      squared_speed = std::max(squared_speed, glm::dot(velocity, velocity));
    }
    totals.max_speed = std::sqrt(squared_speed);
    return totals;
  });
}

}  // namespace upwell::cpu
