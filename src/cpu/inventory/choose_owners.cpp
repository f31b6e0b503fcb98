#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

/// Adds the coarse cells that hold air in one fine block.
void find_air(const float* distance, const Walls& walls, int octant, CellMask& air) {
  const ivec3 first = cube_corner(octant) * (block_side / 2);
  const ivec3 end = glm::min(walls.end_cell - 2 * first, block_side);
  for (int z = 0; z < end.z; ++z) {
    for (int y = 0; y < end.y; ++y) {
      const float* row = distance + cell_index(0, y, z);
      std::uint64_t cells = 0;
      for (int x = 0; x < end.x; ++x) cells |= std::uint64_t{row[x] >= 0 && row[x] != buried ? 1U : 0U} << x / 2;
      air.planes[first.z + z / 2] |= cells << (first.x + block_side * (first.y + y / 2));
    }
  }
}

CellMask exposed_cells(const Grid& grid, const Tank& tank, int slot) {
  const Inventory& inventory = grid.inventory;
  const ivec3 block = inventory.blocks.block(slot);
  CellMask air = cells_in_tank(tank, block).without(inventory.owned[slot]);
  for (int octant = 0; octant < 8; ++octant) {
    const int child = inventory.children[slot][octant];
    if (child == no_block) continue;
    air = air.without(CellMask::octant(octant));
    find_air(grid.surface_distance[child], coarse_walls_of(tank, block), octant, air);
  }
  return air;
}

}  // namespace

void choose_owners(const SolidField& solids, double dt, Grid& grid) {
  const Tank& tank = solids.tank();
  Inventory& inventory = grid.inventory;
  const BlockGrid& blocks = inventory.blocks;
  std::vector<CellMask> exposed(blocks.size());
  parallel_for(blocks.size(), Schedule::even, [&](int slot) { exposed[slot] = exposed_cells(grid, tank, slot); });

  inventory.wanted.assign(blocks.size(), {});
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    const auto in_tank = [&tank](const ivec3& block) { return cells_in_tank(tank, block); };
    const MaskNeighbourhood air = masks_around(blocks, slot, exposed, in_tank);
    const CellMask kept = inventory.owned[slot].without(air.within(keeping_depth));
    const CellMask taken = in_tank(blocks.block(slot)).without(air.within(taking_depth)).without(inventory.owned[slot]);
    if (!kept.any() && !taken.any()) return;

    ClearanceView shapes(solids.view(2 * blocks.block(slot), at_end), solids.scenery().ranges);
    const auto cells_per_speed = static_cast<float>(dt / tank.cell);
    const auto consider = [&](const ivec3& cell, const vec3& velocity, bool owned) {
      if (is_slow_enough(velocity, cells_per_speed, owned) && shapes.is_clear(cell, owned))
        inventory.wanted[slot].add(cell);
    };
    kept.for_each([&](const ivec3& cell) { consider(cell, inventory.motions[slot][cell_index(cell)], true); });
    taken.for_each([&](const ivec3& cell) { consider(cell, grid_velocity_in(grid, slot, cell), false); });
  });
}

}  // namespace upwell::cpu
