#include "cpu/grid/inventory.hpp"

#include "base/parallel.hpp"

namespace upwell::cpu {

void Inventory::set_blocks(std::vector<BlockKey> keys) {
  std::vector<std::uint8_t> kept(blocks.size());
  parallel_for(kept.size(), Schedule::even, [&](int slot) {
    const bool holds = std::any_of(stocks[slot], stocks[slot] + block_cells,
                                   [](const Stock& stock) { return is_owned(stock.role) || stock.content != vec4(0); });
    kept[slot] = holds ? 1 : 0;
  });
  for (int slot = 0; slot < blocks.size(); ++slot) {
    if (kept[slot] != 0) keys.push_back(blocks.keys()[slot]);
  }
  for (const SavedStocks& arrival : arrivals) keys.push_back(block_key(arrival.block));
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  if (blocks.size() == 0) stocks.resize(0);
  if (keys != blocks.keys()) {
    BlockGrid next(std::move(keys));
    Field<Stock> carried;
    carried.resize(next.size());
    parallel_for(next.size(), Schedule::even,
                 [&](int slot) { std::copy_n(stocks[blocks.find(next.block(slot))], block_cells, carried[slot]); });
    stocks = std::move(carried);
    blocks = std::move(next);
  }
  for (const SavedStocks& arrival : std::exchange(arrivals, {}))
    std::ranges::copy(arrival.cells, stocks[blocks.find(arrival.block)]);
  resize_all(blocks.size(), motions, faces, limits, transfers, strays);
}

void Inventory::link(const BlockGrid& fine) {
  children.resize(blocks.size());
  owned.assign(blocks.size(), {});
  near_owned.assign(blocks.size(), {});
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    for (int i = 0; i < 8; ++i) children[slot][i] = fine.find(2 * blocks.block(slot) + cube_corner(i));
    if (has_band(mode))
      owned[slot] = CellMask::where([&](const ivec3& cell) { return is_owned(stocks[slot][cell_index(cell)].role); });
  });
  if (!has_band(mode)) return;
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    near_owned[slot] = masks_around(blocks, slot, owned, [](const ivec3& /*block*/) { return CellMask(); }).within(1);
  });
}

std::vector<BlockKey> Inventory::owned_fine_blocks() const {
  std::vector<BlockKey> keys;
  for (int slot = 0; slot < blocks.size(); ++slot) {
    for (int i = 0; i < 8; ++i) {
      if (owned[slot].with(CellMask::octant(i)).any())
        keys.push_back(block_key(2 * blocks.block(slot) + cube_corner(i)));
    }
  }
  return keys;
}

SavedStocks Inventory::copy(int slot) const {
  SavedStocks saved{blocks.block(slot)};
  std::copy_n(stocks[slot], block_cells, saved.cells.begin());
  return saved;
}

vec4 read_inventory(const Inventory& inventory, const Tank& tank, const ivec3& cell, const dvec3& position) {
  if (!inventory.owns(cell >> 1)) return vec4(0);
  const ivec3 block = block_of(cell >> 1);
  return StockView(inventory, tank, inventory.blocks.find(block))
      .state_near(within_block(cell >> 1), position - dvec3(2 * block_side * block));
}

}  // namespace upwell::cpu
