#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

using FineValues = std::array<float, block_cells>;

/// For each of a fine block's coarse cells, the sums on its lower side across `Axis` and on its middle plane.
template <int Axis, class Take>
void sum_planes(const float* values, const Take& take) {
  constexpr int along = 1 << 3 * Axis;
  constexpr int u = 1 << 3 * ((Axis + 1) % 3);
  constexpr int v = 1 << 3 * ((Axis + 2) % 3);
  for_each_point(block_side / 2, [&](const ivec3& cell) {
    const float* lower = values + cell_index(2 * cell);
    const float* middle = lower + along;
    take(cell_index(cell), (lower[0] + lower[u]) + (lower[v] + lower[u + v]),
         (middle[0] + middle[u]) + (middle[v] + middle[u + v]));
  });
}

/// Adds a fine block's faces across an axis to its coarse cells, the first of which is `faces`.
template <int Axis>
void add_faces(const Grid& grid, int child, CoarseFaces* faces) {
  const float* wet = grid.wet_fraction[Axis][child];
  const float* after = grid.new_velocity[Axis][child];
  const float* before = grid.velocity[Axis][child];
  const float* shift = grid.shift[Axis][child];
  sum_planes<Axis>(wet, [faces](int i, float lower, float middle) {
    faces[i].area[Axis] += lower;
    faces[i].middle_area[Axis] += middle;
  });
  FineValues values;
  for (int i = 0; i < block_cells; ++i) values[i] = wet[i] * after[i];
  sum_planes<Axis>(values.data(), [faces](int i, float lower, float /*middle*/) { faces[i].flow[Axis] += lower; });
  for (int i = 0; i < block_cells; ++i) values[i] = wet[i] * (after[i] - before[i]);
  sum_planes<Axis>(values.data(), [faces](int i, float lower, float middle) {
    faces[i].change[Axis] += lower;
    faces[i].middle_change[Axis] += middle;
  });
  if (!has_band(grid.inventory.mode)) return;
  for (int i = 0; i < block_cells; ++i) values[i] = wet[i] * shift[i];
  sum_planes<Axis>(values.data(), [faces](int i, float lower, float /*middle*/) { faces[i].drift[Axis] += lower; });
}

/// The solve has written the faces between merged cells, where no fine face is wet.
void gather_faces(Grid& grid, int slot, const CellMask& needed) {
  Inventory& inventory = grid.inventory;
  CoarseFaces* faces = inventory.faces[slot];
  for (int i = 0; i < block_cells; ++i) {
    if (!is_merged(inventory.stocks[slot][i].role)) faces[i] = {};
  }
  for (int octant = 0; octant < 8; ++octant) {
    const int child = inventory.children[slot][octant];
    if (child == no_block || !needed.with(CellMask::octant(octant)).any()) continue;
    CoarseFaces* first = faces + cell_index(cube_corner(octant) * (block_side / 2));
    add_faces<0>(grid, child, first);
    add_faces<1>(grid, child, first);
    add_faces<2>(grid, child, first);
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
glm::dvec4 accelerate(FlowView& view, const CellMask& cells, int slot, Inventory& inventory) {
  glm::dvec4 sums(0);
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
    FlowView view(inventory, tank, dt, slot);
    return accelerate(view, moving[slot], slot, inventory);
  });
  report.gained = sums;
  report.limited_donors = static_cast<std::uint64_t>(sums.w);

  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    if (!passive && !moving[slot].any()) return;
    FlowView view(inventory, tank, dt, slot);
    inventory.transfers.fill(slot, {});
    const CellMask& cells = passive ? moving[slot] : inventory.owned[slot];
    if (!passive && cells.any()) view.load_velocities();
    cells.for_each([&](const ivec3& cell) {
      inventory.transfers[slot][cell_index(cell)] = {
          {view.transfer_across(cell, 0), view.transfer_across(cell, 1), view.transfer_across(cell, 2)}};
    });
  });

  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    FlowView view(inventory, tank, dt, slot);
    (passive ? moving[slot] : inventory.owned[slot]).for_each([&](const ivec3& cell) {
      inventory.stocks[slot][cell_index(cell)].content += view.net_transfer(cell);
    });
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
