#include "cpu/sph/find_neighbours.hpp"

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sph/find_neighbours.cpp"
#include <hwy/foreach_target.h>

#include "cpu/grid/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

template <class T>
HWY_INLINE void make_room(std::vector<T>& values, int size) {
  if (std::ssize(values) < size) values.resize(size + size / 8);
}

/// The particles that may be neighbours of those in one cell, from the corner of that cell's block.
struct Candidates {
  /// Adds a run of ranks, of a block that is `offset` away.
  HWY_INLINE void add(const Cloud& cloud, int first, int end, const ivec3& offset) {
    if (count + end - first + 2 * lanes > std::ssize(ranks)) {
      for (std::vector<float>& axis : coordinates) axis.resize(2 * (count + end - first + 2 * lanes));
      ranks.resize(coordinates[0].size());
    }
    const vec3 shift = offset * block_side;
    for (int from = first, to = count; from < end; from += lanes, to += lanes) {
      for (int axis = 0; axis < 3; ++axis)
        store(load(&cloud.coordinates[axis][from]) + splat(shift[axis]), &coordinates[axis][to]);
      hn::StoreU(hn::Iota(ints, 0) + hn::Set(ints, from), ints, &ranks[to]);
    }
    count += end - first;
  }

  HWY_INLINE void take_from_grid(const BlockGrid& blocks, const Cloud& cloud, int slot, const ivec3& cell) {
    const auto add_row = [&](const ivec3& first, int length) HWY_ATTR {
      const CellRef start = blocks.near(slot, first);
      if (start.slot == no_block) return;
      add(cloud, cloud.start_of(start.slot, start.index), cloud.start_of(start.slot, start.index + length),
          block_of(first));
    };
    const int before_side = cell.x == 0 ? 1 : std::min(3, block_side + 1 - cell.x);
    for (int row = 0; row < 9; ++row) {
      const ivec3 first = cell + ivec3(-1, row % 3 - 1, row / 3 - 1);
      add_row(first, before_side);
      if (before_side < 3) add_row(first + before_side * unit(0), 3 - before_side);
    }
  }

  /// They are sorted, so that the tree's order has no say in any sum, and need not be saved.
  HWY_INLINE void take_from_tree(const SphereWalker& tree, const BlockGrid& blocks, const Cloud& cloud, int slot,
                                 const ivec3& cell) {
    const vec3 centre = vec3(blocks.block(slot) * block_side + cell) + 0.5F;
    found.clear();
    tree.for_each_within(centre, 1 + half_diagonal + 1e-6F * largest(centre), [&](int rank) { found.push_back(rank); });
    std::ranges::sort(found);
    auto next = found.begin();
    for_each_point(ivec3(-1), ivec3(2), [&](const ivec3& offset) HWY_ATTR {
      const int other = blocks.neighbour(slot, offset);
      if (other == no_block) return;
      next = std::lower_bound(next, found.end(), cloud.start_of(other, 0));
      for (; next != found.end() && *next < cloud.start_of(other, block_cells); ++next)
        add(cloud, *next, *next + 1, offset);
    });
  }

  /// Follows them with some that are out of reach, and fills in `quads`.
  HWY_INLINE void close() {
    store(splat(4 * block_side), &coordinates[0][count]);
    make_room(quads, count + 2 * lanes);
    for (int i = 0; i <= count; i += lanes) {
      const V starts = hn::BitCast(floats, hn::ShiftLeft<2>(hn::LoadU(ints, &ranks[i])));
      hn::StoreInterleaved4(load(&coordinates[0][i]), load(&coordinates[1][i]), load(&coordinates[2][i]), starts,
                            floats, &quads[i].x);
    }
  }

  int count = 0;
  std::array<std::vector<float>, 3> coordinates;
  std::vector<int> ranks;
  /// The same again, with the bits of what `Slab::neighbours` holds as the fourth.
  std::vector<vec4> quads;
  std::vector<int> found;
};

/// For each byte, its bits that are set.
constexpr auto set_bits = [] {
  std::array<std::array<int, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

/// Stores `first` + l for each lane l of the mask, and returns their number. Without AVX-512, Highway's own way copies
/// its whole table on each call.
HWY_INLINE int store_lanes(hn::Mask<Floats> mask, int first, int* to) {
  if constexpr (lanes > 8) {
    hn::StoreU(hn::Compress(hn::Iota(ints, 0), hn::RebindMask(ints, mask)) + hn::Set(ints, first), ints, to);
  } else {
    hn::StoreU(hn::LoadU(ints, set_bits[bits_of(mask)].data()) + hn::Set(ints, first), ints, to);
  }
  return static_cast<int>(hn::CountTrue(floats, mask));
}

/// Puts the places of the candidates within a cell of a particle, itself included, into `near`. Returns their number.
HWY_INLINE int select_near(const Candidates& candidates, const vec3& position, int* near) {
  const float* x = candidates.coordinates[0].data();
  const float* y = candidates.coordinates[1].data();
  const float* z = candidates.coordinates[2].data();
  int count = 0;
  for (int i = 0, end = candidates.count; i < end; i += lanes) {
    const V dx = splat(position.x) - load(x + i);
    const V dy = splat(position.y) - load(y + i);
    const V dz = splat(position.z) - load(z + i);
    const auto within = hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, dz * dz)) < splat(1);
    count += store_lanes(within, i, near + count);
  }
  return count;
}

HWY_INLINE int drop_screened(const Candidates& candidates, const Cloud& cloud, int rank, int* near, int count) {
  const auto is_hidden = [&](int i) {
    return is_screened(cloud.screens[rank], cloud.screens[candidates.ranks[i]],
                       cloud.position(rank) - vec3(candidates.quads[i]));
  };
  return static_cast<int>(std::remove_if(near, near + count, is_hidden) - near);
}

/// As `kernel_weight` and `kernel_gradient`, for a whole row.
HWY_INLINE void add_row(const Candidates& candidates, const int* near, int count, int rank, Slab& slab, Cloud& cloud) {
  const int start = slab.row_starts.back();
  make_room(slab.neighbours, start + count + lanes);
  for (std::vector<float>& axis : slab.gradients) make_room(axis, start + count + lanes);
  int* neighbours = &slab.neighbours[start];
  const std::array gradients{&slab.gradients[0][start], &slab.gradients[1][start], &slab.gradients[2][start]};
  const vec3 position = cloud.position(rank);
  V weights = zero();
  V squares = zero();
  std::array<V, 3> sums{zero(), zero(), zero()};
  int i = 0;
  for (; i < count; i += lanes) {
    const std::array<V, 4> others = load_quads<sizeof(vec4)>(&candidates.quads[0].x, near + i);
    const std::array<V, 3> offset{splat(position.x) - others[0], splat(position.y) - others[1],
                                  splat(position.z) - others[2]};
    const V distance = hn::Min(
        hn::Sqrt(hn::MulAdd(offset[0], offset[0], hn::MulAdd(offset[1], offset[1], offset[2] * offset[2]))), splat(1));
    const V outer = splat(1) - distance;
    const V inner = hn::Max(splat(0.5F) - distance, zero());
    weights += hn::NegMulAdd(splat(4) * inner, inner * inner, outer * outer * outer);
    const V steepness = hn::IfThenElse(distance < splat(steepest_at), splat(1.0F / 3),
                                       hn::NegMulAdd(splat(4) * inner, inner, outer * outer));
    const V slope = splat(-6 * kernel_peak) * steepness / hn::Max(distance, splat(least_separation));
    for (int axis = 0; axis < 3; ++axis) {
      const V gradient = slope * offset[axis];
      store(gradient, gradients[axis] + i);
      sums[axis] += gradient;
      squares = hn::MulAdd(gradient, gradient, squares);
    }
    hn::StoreU(hn::IfThenElse(hn::FirstN(ints, count - i), hn::BitCast(ints, others[3]), hn::Set(ints, 4 * rank)), ints,
               neighbours + i);
  }
  slab.row_starts.push_back(start + i);
  cloud.densities[rank] += 2 * kernel_peak * sum_of(weights);
  const vec3 own = vec3(cloud.own_gradients[rank]) + vec3(sum_of(sums[0]), sum_of(sums[1]), sum_of(sums[2]));
  cloud.own_gradients[rank] = vec4(own, glm::dot(own, own) + sum_of(squares));
}

/// Returns false if a particle has too many.
bool list_slab(const SphereWalker* tree, const BlockGrid& blocks, Slab& slab, Cloud& cloud) {
  Candidates candidates;
  std::vector<int> near;
  slab.row_starts.assign(1, 0);
  for (int cell = cell_index(0, 0, slab.layer); cell < cell_index(0, 0, slab.layer + 1); ++cell) {
    const int first = cloud.start_of(slab.slot, cell);
    const int end = cloud.start_of(slab.slot, cell + 1);
    if (first == end) continue;
    candidates.count = 0;
    if (tree != nullptr) {
      candidates.take_from_tree(*tree, blocks, cloud, slab.slot, cell_at(cell));
    } else {
      candidates.take_from_grid(blocks, cloud, slab.slot, cell_at(cell));
    }
    candidates.close();
    make_room(near, candidates.count + 2 * lanes);
    const bool screened =
        !cloud.screens.empty() && std::ranges::any_of(std::span(candidates.ranks).first(candidates.count),
                                                      [&](int rank) { return cloud.screens[rank] != no_screen; });
    for (int rank = first; rank < end; ++rank) {
      int count = select_near(candidates, cloud.position(rank), near.data());
      if (screened) count = drop_screened(candidates, cloud, rank, near.data(), count);
      if (count > most_neighbours + 1) return false;
      hn::StoreU(hn::Set(ints, candidates.count), ints, &near[count]);
      add_row(candidates, near.data(), count, rank, slab, cloud);
    }
  }
  return true;
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {

HWY_EXPORT(list_slab);

DensityStats NeighbourFinder::find(const BlockGrid& blocks, Cloud& cloud) {
  std::optional<SphereWalker> walker;
  if (search_ == Search::tree) {
    std::vector<vec3> points(cloud.size());
    parallel_for(cloud.slabs.size(), Schedule::even, [&](int i) {
      const vec3 corner = blocks.block(cloud.slabs[i].slot) * block_side;
      for (int rank = cloud.slabs[i].first; rank < cloud.slabs[i].end; ++rank)
        points[rank] = corner + cloud.position(rank);
    });
    tree_.update(points, cloud.ids);
    walker = tree_.walker();
  }
  const auto list = [&](int i) {
    Slab& slab = cloud.slabs[i];
    if (!HWY_DYNAMIC_DISPATCH(list_slab)(walker ? &*walker : nullptr, blocks, slab, cloud)) throw_crowded();
    DensityStats stats;
    for (int rank = slab.first; rank < slab.end; ++rank) {
      stats.mean_excess += std::max(cloud.densities[rank] - 1, 0.0F);
      stats.peak = std::max<double>(stats.peak, cloud.densities[rank]);
      const double pressure = cloud.pressures[rank][for_density];
      stats.pressures += pressure;
      stats.squared_pressures += pressure * pressure;
    }
    return stats;
  };
  return parallel_reduce(cloud.slabs.size(), Schedule::balanced, DensityStats(), list,
                         [&](const DensityStats& all, const DensityStats& slab) {
                           return DensityStats{all.mean_excess + slab.mean_excess / cloud.size(),
                                               std::max(all.peak, slab.peak), all.pressures + slab.pressures,
                                               all.squared_pressures + slab.squared_pressures};
                         });
}

}  // namespace upwell::cpu
#endif
