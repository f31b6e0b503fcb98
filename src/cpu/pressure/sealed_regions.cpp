#include "cpu/pressure/sealed_regions.hpp"

#include <bit>
#include <deque>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/sealed_regions.cpp"
#include <hwy/foreach_target.h>

#include "cpu/grid/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// One word for each z, with bit x + 8y set where the block's value is positive.
std::array<std::uint64_t, block_side> positive_cells(const float* values) {
  std::array<std::uint64_t, block_side> planes{};
  for (int z = 0; z < block_side; ++z) {
    for (int i = 0; i < 64; i += lanes) planes[z] |= bits_of(load(values + 64 * z + i) > zero()) << i;
  }
  return planes;
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {
namespace {

HWY_EXPORT(positive_cells);

using CellSet = std::array<std::uint64_t, block_side>;

/// A flood fill through the matrix's couplings, 64 cells at a time.
class Flood {
 public:
  /// Starts with every unknown dry but those next to air.
  explicit Flood(const Level& level) : blocks_(level.matrix.blocks), sets_(blocks_.size()), queued_(blocks_.size()) {
    for_active(level, [&](int slot) {
      const auto positive = HWY_DYNAMIC_DISPATCH(positive_cells);
      Sets& sets = sets_[slot];
      for (int axis = 0; axis < 3; ++axis) sets.joined[axis] = positive(level.matrix.coupling[axis][slot]);
      sets.unreached = positive(level.inverse_diagonal[slot]);
      sets.front = positive(level.matrix.air[slot]);
    });
    for (const int slot : level.active) enqueue(slot);
  }

  std::uint64_t unreached(int slot, int z) const { return sets_[slot].unreached[z]; }

  bool has_reached(CellRef cell) const { return (unreached(cell.slot, cell.index / 64) >> cell.index % 64 & 1) == 0; }
  bool is_spreading() const { return !queue_.empty(); }

  void start_at(CellRef cell) { start_at(cell.slot, cell.index / 64, std::uint64_t{1} << cell.index % 64); }
  void start_at(int slot, int z, std::uint64_t cells) {
    if (slot == no_block || (cells & sets_[slot].unreached[z]) == 0) return;
    sets_[slot].front[z] |= cells & sets_[slot].unreached[z];
    enqueue(slot);
  }

  /// Spreads as far as it can, and calls `reached(slot, cells)` for what is new.
  template <class Reached>
  void run(const Reached& reached) {
    for (; !queue_.empty(); queue_.pop_front()) {
      const int slot = queue_.front();
      queued_[slot] = false;
      const CellSet cells = fill_block(sets_[slot]);
      reached(slot, cells);
      spill(slot, cells);
    }
  }

 private:
  struct Sets {
    /// Cells that are coupled to the one below them on that axis.
    std::array<CellSet, 3> joined{};
    CellSet unreached{};
    CellSet front{};
  };

  /// The cells of a plane at x = 0, and at y = 0.
  static constexpr std::array<std::uint64_t, 2> first_cells{0x0101010101010101, 0xFF};
  static constexpr std::array<int, 2> strides{1, block_side};
  static constexpr int last = block_side - 1;

  void enqueue(int slot) {
    if (!queued_[slot]) queue_.push_back(slot);
    queued_[slot] = true;
  }

  static CellSet fill_block(Sets& sets) {
    CellSet cells = std::exchange(sets.front, {});
    for (CellSet before{}; cells != before && cells != sets.unreached;) {
      before = cells;
      for (int z = 0; z < block_side; ++z) {
        for (int axis = 0; axis < 2; ++axis) {
          const std::uint64_t joined = sets.joined[axis][z] & ~first_cells[axis];
          cells[z] |= ((cells[z] << strides[axis]) & joined) | ((cells[z] & joined) >> strides[axis]);
        }
        if (z > 0) cells[z] |= cells[z - 1] & sets.joined[2][z];
        if (z < last) cells[z] |= cells[z + 1] & sets.joined[2][z + 1];
      }
    }
    for (int z = 0; z < block_side; ++z) sets.unreached[z] &= ~cells[z];
    return cells;
  }

  void spill(int slot, const CellSet& cells) {
    for (int axis = 0; axis < 2; ++axis) {
      const int below = blocks_.neighbour(slot, -unit(axis));
      const int above = blocks_.neighbour(slot, unit(axis));
      const int across = last * strides[axis];
      for (int z = 0; z < block_side; ++z) {
        start_at(below, z, (cells[z] & sets_[slot].joined[axis][z] & first_cells[axis]) << across);
        if (above != no_block)
          start_at(above, z, (cells[z] >> across) & sets_[above].joined[axis][z] & first_cells[axis]);
      }
    }
    start_at(blocks_.neighbour(slot, -unit(2)), last, cells[0] & sets_[slot].joined[2][0]);
    const int above = blocks_.neighbour(slot, unit(2));
    if (above != no_block) start_at(above, 0, cells[last] & sets_[above].joined[2][0]);
  }

  const BlockGrid& blocks_;
  std::vector<Sets> sets_;
  std::vector<bool> queued_;
  std::deque<int> queue_;
};

/// Runs the floods of the fine and the merged cells, which pass each other on through the junctions.
template <class Reached>
void run_both(std::array<Flood, 2>& floods, std::span<const Junction> junctions, const Reached& reached) {
  auto& [fine, merged] = floods;
  while (fine.is_spreading() || merged.is_spreading()) {
    for (int part = 0; part < 2; ++part)
      floods[part].run([&](int slot, const CellSet& cells) { reached(part, slot, cells); });
    for (const Junction& junction : junctions) {
      if (fine.has_reached(junction.cells[0])) merged.start_at(junction.merged);
      if (merged.has_reached(junction.merged)) fine.start_at(junction.cells[0]);
    }
  }
}

}  // namespace

void SealedRegions::find(const Level& level, const MergedCells& merged) {
  regions.clear();
  std::array floods{Flood(level), Flood(merged.level)};
  run_both(floods, merged.junctions, [](int /*part*/, int /*slot*/, const CellSet& /*cells*/) {});
  const auto add_to_last_region = [this](int part, int slot, const CellSet& cells) {
    for (int z = 0; z < block_side; ++z) {
      for (std::uint64_t rest = cells[z]; rest != 0; rest &= rest - 1) {
        regions.back().cells[part].push_back({slot, 64 * z + std::countr_zero(rest)});
      }
    }
  };
  for (int part = 0; part < 2; ++part) {
    for (const int slot : (part == 0 ? level : merged.level).active) {
      for (int z = 0; z < block_side; ++z) {
        while (const std::uint64_t rest = floods[part].unreached(slot, z)) {
          regions.emplace_back();
          floods[part].start_at(slot, z, std::bit_floor(rest));
          run_both(floods, merged.junctions, add_to_last_region);
        }
      }
    }
  }
}

template <class T>
double SealedRegions::remove_mean(Field<T>& fine, Field<T>& merged) const {
  double removed = 0;
  for (const SealedRegion& region : regions) removed += region.remove_mean(fine, merged);
  return removed;
}

template double SealedRegions::remove_mean(Field<float>& fine, Field<float>& merged) const;
template double SealedRegions::remove_mean(Field<double>& fine, Field<double>& merged) const;

void SealedRegions::lower_to_zero(Field<double>& fine, Field<double>& merged) const {
  for (const SealedRegion& region : regions) {
    double least = infinity;
    region.for_each_value(fine, merged, [&least](double value) { least = std::min(least, value); });
    region.for_each_value(fine, merged, [least](double& value) { value -= least; });
  }
}

}  // namespace upwell::cpu
#endif
