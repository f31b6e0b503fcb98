#include "cpu/grid/grid.hpp"

#include <utility>

#include "base/parallel.hpp"

namespace upwell::cpu {

void Grid::set_blocks(BlockGrid next) {
  if (blocks.size() == 0) pressure.resize(0);
  Field<float> carried = std::move(density);  // Its values are spent, and its memory is warm.
  carried.resize(next.size());
  parallel_for(next.size(), Schedule::even,
               [&](int slot) { std::copy_n(pressure[blocks.find(next.block(slot))], block_cells, carried[slot]); });
  density = std::exchange(pressure, std::move(carried));
  blocks = std::move(next);
  resize_all(blocks.size(), weight, velocity, density, capacity, excess, open_fraction, surface_distance, wet_fraction,
             solved_velocity, new_velocity);
  if (inventory.mode == Adaptive::off) return;
  std::vector<BlockKey> parents(blocks.size());
  for (int slot = 0; slot < blocks.size(); ++slot) parents[slot] = block_key(blocks.block(slot) / 2);
  inventory.set_blocks(std::move(parents));
  inventory.link(blocks);
}

}  // namespace upwell::cpu
