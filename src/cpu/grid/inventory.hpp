#pragma once

#include <span>

#include "cpu/grid/field.hpp"
#include "solver/owners.hpp"
#include "solver/saved_liquid.hpp"

namespace upwell::cpu {

/// The coarse cells. Only `stocks` and `released` pass from one substep to the next.
struct Inventory {
  /// Takes in the arrivals, adds the blocks with these keys, and drops the others that hold nothing.
  void set_blocks(std::vector<BlockKey> keys);
  /// Finds `children`, `owned` and `near_owned`.
  void link(const BlockGrid& fine);

  /// These take a coarse cell's coordinates in the tank.
  uint role_of(const ivec3& cell) const { return blocks.size() > 0 ? stocks[blocks.find_cell(cell)].role : 0; }
  bool owns(const ivec3& cell) const { return is_owned(role_of(cell)); }
  bool merges(const ivec3& cell) const { return is_merged(role_of(cell)); }
  /// The slot of the fine block that a cell lies in, or `no_block`.
  int child_of(int slot, const ivec3& cell) const { return children[slot][octant_of(cell)]; }
  /// The fine blocks that owned cells lie in, whether they exist or not.
  std::vector<BlockKey> owned_fine_blocks() const;
  SavedStocks copy(int slot) const;

  Adaptive mode = Adaptive::off;
  BlockGrid blocks;
  Field<Stock> stocks;
  /// Until there are blocks to put them in.
  std::vector<SavedStocks> arrivals;
  /// As in `SavedLiquid`.
  std::uint32_t released = 0;

  /// By slot: the fine blocks in it, numbered as the corners of a cube.
  std::vector<std::array<int, 8>> children;
  /// By slot: the owned cells; those and the cells within one of them; and those that are wanted next.
  std::vector<CellMask> owned;
  std::vector<CellMask> near_owned;
  std::vector<CellMask> wanted;

  /// As `motion_of`. In a cell near an owned one, the particles' velocity and 0.
  Field<vec4> motions;
  Field<CoarseFaces> faces;
  Field<float> limits;
  Field<Transfers> transfers;
  /// The particles that absorbing has left in a cell.
  Field<int> strays;
};

/// The masks around a block, with `missing(coordinates)` for the blocks that do not exist.
template <class Missing>
MaskNeighbourhood masks_around(const BlockGrid& blocks, int slot, std::span<const CellMask> masks,
                               const Missing& missing) {
  return MaskNeighbourhood([&](const ivec3& offset) {
    const int other = blocks.neighbour(slot, offset);
    return other != no_block ? masks[other] : missing(blocks.block(slot) + offset);
  });
}

/// The inventory from the corner of one of its blocks.
class StockView {
 public:
  StockView(const Inventory& inventory, const Tank& tank, int slot)
      : coarse_walls(coarse_walls_of(tank, inventory.blocks.block(slot))), inventory_(inventory), slot_(slot) {}

  CellRef place_of(const ivec3& cell) const { return inventory_.blocks.near(slot_, cell); }
  const Stock& stock_at(const ivec3& cell) const { return inventory_.stocks[place_of(cell)]; }
  /// Mirrored in the walls.
  vec4 motion_near(const ivec3& cell) const {
    const ivec3 holder = nearest_holder(coarse_walls, cell);
    return inventory_.motions[place_of(holder)] * vec4(mirror_signs(cell, holder), 1);
  }
  /// The same for a cube of cells from `first`, with x fastest.
  template <int Side, class Visit>
  void for_each_motion(const ivec3& first, Visit visit) const {
    std::array<ivec3, Side> holders;
    std::array<vec3, Side> signs;
    for (int i = 0; i < Side; ++i) {
      holders[i] = nearest_holder(coarse_walls, first + i);
      signs[i] = mirror_signs(first + i, holders[i]);
    }
    for_each_point(Side, [&](const ivec3& i) {
      visit(inventory_.motions[place_of({holders[i.x].x, holders[i.y].y, holders[i.z].z})] *
            vec4(signs[i.x].x, signs[i.y].y, signs[i.z].z, 1));
    });
  }

  Walls coarse_walls;
#include "solver/shared/merged.h"

 protected:
  const Inventory& inventory_;
  int slot_;
};

/// The velocity and then the pressure over density at a position in cells, if the inventory owns `cell`; or zero.
vec4 read_inventory(const Inventory& inventory, const Tank& tank, const ivec3& cell, const dvec3& position);

}  // namespace upwell::cpu
