#pragma once

#include <bitset>
#include <unordered_map>

#include "solver/layout.hpp"

namespace upwell {

inline constexpr int block_seeds = 2 * block_side;

/// The seeds of one liquid that can be reached from a point, from seed to seed and past no solid or thin wall.
class ConnectedSeeds {
 public:
  /// `start` is in cells. From above the liquid, the search first falls into it.
  ConnectedSeeds(const Layout& layout, int liquid, const dvec3& start);

  bool has_block(const ivec3& block) const { return blocks_.contains(block_key(block)); }
  bool has(const ivec3& seed) const;

 private:
  struct Block {
    ShapeView solids;
    /// Whether the liquid's shape covers all of it.
    bool covered = false;
    std::bitset<std::size_t{block_seeds} * block_seeds * block_seeds> reached;
  };

  static std::size_t bit_of(const ivec3& seed);
  Block& block_at(const ivec3& seed);
  bool is_liquid(const ivec3& seed);
  /// Whether a seed is in the tank and clear of solids, and so is the way to it from a point nearby.
  bool can_reach(const dvec3& from, const ivec3& seed);
  void flood(const ivec3& first);

  const Layout& layout_;
  int liquid_;
  std::unordered_map<BlockKey, Block> blocks_;
};

}  // namespace upwell
