#pragma once

#include <bitset>
#include <functional>
#include <unordered_map>

#include "solver/connected_seeds.hpp"

namespace upwell {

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
