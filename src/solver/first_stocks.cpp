#include "solver/first_stocks.hpp"

#include "base/parallel.hpp"

namespace upwell {

CellMask FirstStocks::surrounded(const Tank& tank, const ivec3& at, CellMask Block::*kind, int reach) const {
  const MaskNeighbourhood others([&](const ivec3& offset) {
    const CellMask all = cells_in_tank(tank, at + offset);
    const auto found = all.any() ? blocks_.find(block_key(at + offset)) : blocks_.end();
    return found == blocks_.end() ? all : all.without(found->second.*kind);
  });
  return cells_in_tank(tank, at).without(others.within(reach));
}

void FirstStocks::add_slivers(const Tank& tank) {
  for (const auto& [key, block] : blocks_) {
    for (int axis = 0; axis < 3; ++axis) {
      const ivec3 next = block.stocks.block + unit(axis);
      if (cells_in_tank(tank, next).any() && capacity_of(coarse_walls_of(tank, next), ivec3(0)) == 0) add_block(next);
    }
  }
}

void FirstStocks::keep_interior(const Layout& layout, bool merge) {
  const Tank& tank = layout.tank();
  add_slivers(tank);
  std::vector<Block*> blocks;
  blocks.reserve(blocks_.size());
  for (auto& [key, block] : blocks_) blocks.push_back(&block);
  const auto for_each_block = [&](const auto& body) {
    parallel_for(blocks.size(), Schedule::balanced, [&](int i) { body(*blocks[i], blocks[i]->stocks.block); });
  };
  for_each_block([&](Block& block, const ivec3& at) {
    const Walls walls = coarse_walls_of(tank, at);
    block.full = CellMask::where(
        [&](const ivec3& cell) { return block.stocks.cells[cell_index(cell)].content.w == capacity_of(walls, cell); });
  });
  for_each_block([&](Block& block, const ivec3& at) {
    const CellMask deep = surrounded(tank, at, &Block::full, taking_depth);
    ClearanceView shapes(layout.view(2 * at), layout.scenery().ranges);
    block.owned = CellMask::where([&](const ivec3& cell) { return deep.has(cell) && shapes.is_clear(cell, false); });
  });
  for_each_block([&](Block& block, const ivec3& at) {
    const CellMask merged = merge ? surrounded(tank, at, &Block::owned, 1) : CellMask();
    for_each_point(block_side, [&](const ivec3& cell) {
      Stock& stock = block.stocks.cells[cell_index(cell)];
      stock = block.owned.has(cell) ? Stock{stock.content, role_owned | (merged.has(cell) ? role_merged : 0)} : Stock{};
    });
  });
  std::erase_if(blocks_, [](const auto& entry) { return !entry.second.owned.any(); });
}

CellMask FirstStocks::owned_in(const ivec3& at) const {
  const auto found = blocks_.find(block_key(at));
  return found == blocks_.end() ? CellMask() : found->second.owned;
}

void FirstStocks::hand_to(const LiquidSink& sink) const {
  LiquidCutter cutter(sink);
  for (const auto& [key, block] : blocks_) cutter.add(block.stocks);
  cutter.finish(0);
}

}  // namespace upwell
