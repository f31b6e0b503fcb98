/// Sets of a block's cells, as bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "solver/shared.hpp"

namespace upwell {

/// Bit x + 8y of word z.
struct CellMask {
  std::array<std::uint64_t, block_side> planes{};

  /// Those for which `test(cell)` holds.
  template <class Test>
  static CellMask where(const Test& test) {
    CellMask mask;
    for (int i = 0; i < block_cells; ++i) mask.planes[i / 64] |= std::uint64_t{test(cell_at(i)) ? 1U : 0U} << i % 64;
    return mask;
  }
  /// Those below `end`.
  static CellMask below(const ivec3& end);

  /// The coarse cells in one of a block's fine blocks.
  static CellMask octant(int which) {
    CellMask mask;
    std::fill_n(&mask.planes[which & 4], 4, std::uint64_t{0x0F0F0F0F} << (4 * (which & 1) + 16 * (which & 2)));
    return mask;
  }

  void add(const ivec3& cell) { planes[cell.z] |= std::uint64_t{1} << (cell.x + block_side * cell.y); }
  void remove(const ivec3& cell) { planes[cell.z] &= ~(std::uint64_t{1} << (cell.x + block_side * cell.y)); }
  bool has(const ivec3& cell) const { return (planes[cell.z] >> (cell.x + block_side * cell.y) & 1) != 0; }
  bool any() const { return planes != CellMask().planes; }
  /// The intersection, the union and the difference.
  CellMask with(const CellMask& other) const;
  CellMask joined(const CellMask& other) const;
  CellMask without(const CellMask& other) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int z = 0; z < block_side; ++z) {
      for (std::uint64_t rest = planes[z]; rest != 0; rest &= rest - 1) visit(cell_at(64 * z + std::countr_zero(rest)));
    }
  }
};

/// The masks of a block and its neighbours.
class MaskNeighbourhood {
 public:
  /// `mask_of(offset)` gives each.
  template <class MaskOf>
  explicit MaskNeighbourhood(const MaskOf& mask_of) {
    int next = 0;
    for_each_point(ivec3(-1), ivec3(2), [&](const ivec3& offset) { masks_[next++] = mask_of(offset); });
  }

  /// The block's cells that have a set one within `reach` along every axis. That is at most `taking_depth`.
  CellMask within(int reach) const;

 private:
  std::array<CellMask, 27> masks_;
};

}  // namespace upwell
