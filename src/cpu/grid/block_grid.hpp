#pragma once

#include <array>
#include <compare>
#include <vector>

#include "solver/block.hpp"

namespace upwell::cpu {

/// The slot of a block that does not exist. Fields keep a block of background values there.
inline constexpr int no_block = -1;

/// A cell, as its block's slot and its index in that block.
struct CellRef {
  int slot;
  int index;

  friend auto operator<=>(const CellRef&, const CellRef&) = default;
};

/// A sparse set of blocks. A block's slot is its rank among the keys, so a loop over slots is a loop in the order of
/// block coordinates.
class BlockGrid {
 public:
  BlockGrid() = default;
  /// In any order, with repeats.
  explicit BlockGrid(std::vector<BlockKey> keys);

  int size() const { return static_cast<int>(keys_.size()); }
  const std::vector<BlockKey>& keys() const { return keys_; }
  ivec3 block(int slot) const { return block_at(keys_[slot]); }

  /// The slot of a block, or `no_block`.
  int find(const ivec3& block) const;
  CellRef find_cell(const ivec3& cell) const { return {find(block_of(cell)), cell_index(within_block(cell))}; }

  /// The slot of the block at `offset`, which is −1, 0 or 1 on each axis, or `no_block`.
  int neighbour(int slot, const ivec3& offset) const { return neighbours_[slot][table_index(offset)]; }
  /// A cell given from the corner of block `slot`, in it or in one of its neighbours.
  CellRef near(int slot, const ivec3& cell) const {
    return {neighbour(slot, block_of(cell)), cell_index(within_block(cell))};
  }

 private:
  static int table_index(const ivec3& offset) { return 13 + offset.x + 3 * offset.y + 9 * offset.z; }

  std::vector<BlockKey> keys_;
  std::vector<std::array<int, 27>> neighbours_;
};

}  // namespace upwell::cpu
