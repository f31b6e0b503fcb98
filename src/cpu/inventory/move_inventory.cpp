#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

/// For a row of four coarse cells: the sums on their lower sides across an axis, and on their middle planes.
struct PlaneSums {
  std::array<float, block_side / 2> lower;
  std::array<float, block_side / 2> middle;
};

/// `value(i)` is that on the lower face of fine cell i, counted from the row's first.
template <int Axis, class Value>
PlaneSums sum_planes(const Value& value) {
  constexpr int along = cell_index(0, Axis == 2 ? 0 : 1, Axis == 2 ? 1 : 0);
  constexpr int across = cell_index(0, 1, 1) - along;
  std::array<float, block_side> first;
  std::array<float, block_side> second;
  for (int x = 0; x < block_side; ++x) {
    first[x] = value(x) + value(x + across);
    second[x] = value(x + along) + value(x + along + across);
  }
  PlaneSums sums;
  for (int x = 0; x < block_side; x += 2) {
    sums.lower[x / 2] = first[x] + (Axis == 0 ? second[x] : first[x + 1]);
    sums.middle[x / 2] = second[x + 1] + (Axis == 0 ? first[x + 1] : second[x]);
  }
  return sums;
}

/// Adds the faces across an axis of the fine cells from `first` on to a row of four coarse cells.
template <int Axis>
void add_faces(const Grid& grid, CellRef first, CoarseFaces* faces) {
  const float* wet = &grid.wet_fraction[Axis][first];
  const float* after = &grid.new_velocity[Axis][first];
  const float* before = &grid.velocity[Axis][first];
  const PlaneSums area = sum_planes<Axis>([=](int i) { return wet[i]; });
  const PlaneSums flow = sum_planes<Axis>([=](int i) { return wet[i] * after[i]; });
  const PlaneSums change = sum_planes<Axis>([=](int i) { return wet[i] * (after[i] - before[i]); });
  for (int x = 0; x < block_side / 2; ++x) {
    faces[x].area[Axis] += area.lower[x];
    faces[x].flow[Axis] += flow.lower[x];
    faces[x].change[Axis] += change.lower[x];
    faces[x].middle_area[Axis] += area.middle[x];
    faces[x].middle_change[Axis] += change.middle[x];
  }
  if (!has_band(grid.inventory.mode)) return;
  const float* shift = &grid.shift[Axis][first];
  const PlaneSums drift = sum_planes<Axis>([=](int i) { return wet[i] * shift[i]; });
  for (int x = 0; x < block_side / 2; ++x) faces[x].drift[Axis] += drift.lower[x];
}

/// The solve has written the faces between merged cells, where no fine face is wet.
HWY_FLATTEN void gather_faces(Grid& grid, int slot, const CellMask& needed) {
  Inventory& inventory = grid.inventory;
  CoarseFaces* faces = inventory.faces[slot];
  for (int i = 0; i < block_cells; ++i) {
    if (!is_merged(inventory.stocks[slot][i].role)) faces[i] = {};
  }
  for (int octant = 0; octant < 8; ++octant) {
    const int child = inventory.children[slot][octant];
    if (child == no_block || !needed.with(CellMask::octant(octant)).any()) continue;
    for_each_point(ivec3(0), ivec3(1, block_side / 2, block_side / 2), [&](const ivec3& cell) {
      const CellRef first{child, cell_index(2 * cell)};
      CoarseFaces* row = faces + cell_index(cube_corner(octant) * (block_side / 2) + cell);
      add_faces<0>(grid, first, row);
      add_faces<1>(grid, first, row);
      add_faces<2>(grid, first, row);
    });
  }
}

/// The passive inventory's cells that lie in fine blocks. Nothing flows elsewhere.
CellMask cells_on_grid(const Inventory& inventory, const Tank& tank, int slot) {
  CellMask cells = cells_in_tank(tank, inventory.blocks.block(slot));
  for (int octant = 0; octant < 8; ++octant) {
    if (inventory.children[slot][octant] == no_block) cells = cells.without(CellMask::octant(octant));
  }
  return cells;
}

/// Returns the momentum that the cells gain, and then how many of them are held back by the limit.
HWY_FLATTEN glm::dvec4 accelerate(FlowView view, const CellMask& cells, int slot, Inventory& inventory) {
  glm::dvec4 sums(0);
  if (view.is_passive) inventory.limits.fill(slot, 1);
  cells.for_each([&](const ivec3& cell) {
    const CellRef here{slot, cell_index(cell)};
    vec4& content = inventory.stocks[here].content;
    if (view.is_passive && content.w == 0) return;
    const vec3 kick = view.kick_of(cell);
    const vec3 kept = view.kept_by_walls(cell);
    if (view.is_passive) {
      inventory.limits[here] = view.limit_of(cell);
      sums.w += inventory.limits[here] < 1 ? 1 : 0;
    } else {
      inventory.motions[here] = kicked(inventory.motions[here], kick, kept);
      if (!is_owned(inventory.stocks[here].role)) return;
    }
    const vec4 before = std::exchange(content, kicked(content, content.w * kick, kept));
    sums += glm::dvec4(content) - glm::dvec4(before);
  });
  return sums;
}

HWY_FLATTEN void find_transfers(FlowView view, const CellMask& cells, Transfers* transfers) {
  CellMask::below(ivec3(block_side)).without(cells).for_each([&](const ivec3& cell) {
    transfers[cell_index(cell)] = {};
  });
  if (!view.is_passive && cells.any()) view.load_velocities();
  cells.for_each([&](const ivec3& cell) {
    transfers[cell_index(cell)] = {
        {view.transfer_across(cell, 0), view.transfer_across(cell, 1), view.transfer_across(cell, 2)}};
  });
}

HWY_FLATTEN void apply_transfers(FlowView view, const CellMask& cells, Stock* stocks) {
  cells.for_each([&](const ivec3& cell) { stocks[cell_index(cell)].content += view.net_transfer(cell); });
}

}  // namespace

void move_inventory(const Tank& tank, double dt, Grid& grid, InventoryReport& report) {
  Inventory& inventory = grid.inventory;
  const BlockGrid& blocks = inventory.blocks;
  const bool passive = !has_band(inventory.mode);
  // The cells that need a velocity or a transfer.
  std::vector<CellMask> moving(blocks.size());
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    const auto none = [](const ivec3& /*block*/) { return CellMask(); };
    moving[slot] = passive ? cells_on_grid(inventory, tank, slot)
                           : inventory.near_owned[slot].with(cells_in_tank(tank, blocks.block(slot)));
    const CellMask needed = passive ? moving[slot] : masks_around(blocks, slot, inventory.owned, none).within(2);
    if (passive || needed.any()) gather_faces(grid, slot, needed);
  });

  const glm::dvec4 sums = parallel_reduce(blocks.size(), Schedule::balanced, glm::dvec4(0), [&](int slot) {
    return accelerate({inventory, tank, dt, slot}, moving[slot], slot, inventory);
  });
  report.gained = sums;
  report.limited_donors = static_cast<std::uint64_t>(sums.w);

  const std::vector<CellMask>& holders = passive ? moving : inventory.owned;
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    if (passive || moving[slot].any())
      find_transfers({inventory, tank, dt, slot}, holders[slot], inventory.transfers[slot]);
  });
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    apply_transfers({inventory, tank, dt, slot}, holders[slot], inventory.stocks[slot]);
  });
}

// With a band, the blocks far from owned cells have no flows.
std::vector<InventoryFlows> copy_flows(const Inventory& inventory) {
  std::vector<InventoryFlows> blocks(inventory.blocks.size());
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    blocks[slot].block = inventory.blocks.block(slot);
    if (has_band(inventory.mode) && !inventory.near_owned[slot].any()) return;
    std::copy_n(inventory.faces[slot], block_cells, blocks[slot].faces.begin());
    std::copy_n(inventory.limits[slot], block_cells, blocks[slot].limits.begin());
    std::copy_n(inventory.transfers[slot], block_cells, blocks[slot].transfers.begin());
  });
  return blocks;
}

}  // namespace upwell::cpu
