#pragma once

#include <bitset>
#include <functional>
#include <unordered_map>

#include "solver/connected_seeds.hpp"

namespace upwell {

/// For what comes from a checkpoint: whether the block is one of the tank's, and the position within it.
inline bool is_in_its_block(const ivec3& block, const vec3& position, const Tank& tank) {
  const auto within = []<class V>(const V& value, const V& last) { return glm::clamp(value, V(0), last) == value; };
  return within(block, block_of(tank.cells - 1)) && within(position, vec3(block_side));
}

/// Liquid that the host has added to a running world, until the next substep gives birth to it.
class Pouring {
 public:
  /// Takes a point in cells.
  using Test = std::function<bool(const dvec3& point)>;

  /// Adds the seeds of the layout's one liquid, but for those that it has already and those in `taken` places.
  void add(const Liquid& liquid, const Layout& layout, const Test& taken);
  void remove(const Test& inside);
  void archive(Archive& state, const Tank& tank);

  /// Their ids are not set.
  const std::vector<Birth>& births() const { return births_; }

 private:
  using Seeds = std::bitset<std::size_t{block_seeds} * block_seeds * block_seeds>;
  Seeds::reference mark_of(const ivec3& block, const vec3& position);

  std::vector<Birth> births_;
  std::unordered_map<BlockKey, Seeds> marks_;
};

}  // namespace upwell
