#pragma once

#include <map>

#include "solver/layout.hpp"
#include "solver/owners.hpp"
#include "solver/saved_liquid.hpp"

namespace upwell {

/// The inventory while it is seeded.
class FirstStocks {
 public:
  void add_block(const ivec3& at) { blocks_[block_key(at)].stocks.block = at; }
  SavedStocks& block(const ivec3& at) { return blocks_.at(block_key(at)).stocks; }

  /// Once the cells hold all of the liquid: takes those that are deep and clear, and empties the rest.
  void keep_interior(const Layout& layout, bool merge);

  CellMask owned_in(const ivec3& at) const;
  void hand_to(const LiquidSink& sink) const;

 private:
  struct Block {
    SavedStocks stocks;
    CellMask full;
    CellMask owned;
  };

  /// Adds the blocks next to liquid that a wall cuts too thin for a seed.
  void add_slivers(const Tank& tank);
  /// A block's cells that have only cells of a kind within `reach`.
  CellMask surrounded(const Tank& tank, const ivec3& at, CellMask Block::*kind, int reach) const;

  std::map<BlockKey, Block> blocks_;
};

}  // namespace upwell
