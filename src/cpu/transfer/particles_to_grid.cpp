#include "cpu/transfer/particles_to_grid.hpp"

#include "base/parallel.hpp"
#include "cpu/transfer/thin_transfers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/transfer/particles_to_grid.cpp"
#include <hwy/foreach_target.h>

#include "cpu/transfer/stencil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Particles add to an entry for each tile cell, which holds the weights at the four x-y corners of a square and, on
/// face lattices, the four momenta. A particle is then two aligned additions, one for each z, and no two particles'
/// additions overlap in part, which would stall the processor's store forwarding.
template <int Lattice>
constexpr int entry_size = Lattice == centre_lattice ? 4 : 8;

/// Zeros before the first entry, for `fold_entries` to read.
constexpr int margin = 16;

constexpr int line_floats = 16;

/// By lane of an entry.
alignas(32) constexpr std::array<float, 8> corner_x{0, 1, 0, 1, 0, 1, 0, 1};
alignas(32) constexpr std::array<float, 8> corner_y{0, 0, 1, 1, 0, 0, 1, 1};
alignas(32) constexpr std::array<float, 8> is_momentum{0, 0, 0, 0, 1, 1, 1, 1};

/// A page's particles, prepared with full vectors so that the scatter only has to broadcast.
struct alignas(64) Prepared {
  using Row = std::array<float, Page::capacity>;
  std::array<int, Page::capacity> entry;
  std::array<Row, 3> fraction;
  /// The particle's velocity at the stencil's lowest corner.
  Row velocity;
};

template <int Lattice, bool Affine>
HWY_INLINE void prepare(const WallPairs& walls, Page page, int count, Prepared& prepared) {
  for (int i = 0; i < count; i += lanes) {
    const Stencil stencil = locate<Lattice>(walls, page, i);
    hn::Store(hn::ConvertTo(ints, stencil.corner * splat(entry_size<Lattice>)), ints, &prepared.entry[i]);
    for (int axis = 0; axis < 3; ++axis) store(stencil.fraction[axis], &prepared.fraction[axis][i]);
    if constexpr (Lattice != centre_lattice) {
      V velocity = load(page.velocity(Lattice) + i);
      for (int axis = 0; Affine && axis < 3; ++axis) {
        velocity = hn::NegMulAdd(load(page.affine(Lattice, axis) + i), stencil.fraction[axis], velocity);
      }
      store(velocity, &prepared.velocity[i]);
    }
  }
}

template <int Lattice, bool Affine>
HWY_INLINE void scatter(Page page, Page next, int count, const Prepared& prepared, float* HWY_RESTRICT entries) {
  using D = hn::CappedTag<float, entry_size<Lattice>>;
  const D d;
  const auto one = hn::Set(d, 1);
  for (int lane = 0; lane < entry_size<Lattice>; lane += lanes_of<D>) {
    const auto x = hn::Load(d, &corner_x[lane]);
    const auto y = hn::Load(d, &corner_y[lane]);
    const auto momentum = hn::Load(d, &is_momentum[lane]);
    for (int i = 0; i < count; ++i) {
      if (Lattice != centre_lattice && i % line_floats == 0) {
        for (int axis = 0; axis < 3; ++axis) hwy::Prefetch(next.position(axis) + i);
        prefetch_motion<Affine>(next, Lattice, i);
      }
      const auto square = hn::MulAdd(x + x - one, hn::Set(d, prepared.fraction[0][i]), one - x) *
                          hn::MulAdd(y + y - one, hn::Set(d, prepared.fraction[1][i]), one - y);
      auto upper = square * hn::Set(d, prepared.fraction[2][i]);
      auto lower = square - upper;
      auto lower_value = one;
      auto upper_value = one;
      if constexpr (Lattice != centre_lattice) {
        lower_value = upper_value = hn::MulAdd(momentum, hn::Set(d, prepared.velocity[i]), one - momentum);
      }
      if constexpr (Affine) {
        lower_value = hn::MulAdd(momentum * x, hn::Set(d, page.affine(Lattice, 0)[i]), lower_value);
        lower_value = hn::MulAdd(momentum * y, hn::Set(d, page.affine(Lattice, 1)[i]), lower_value);
        upper_value = hn::MulAdd(momentum, hn::Set(d, page.affine(Lattice, 2)[i]), lower_value);
      }
      float* below = entries + prepared.entry[i] + lane;
      float* above = below + tile_stride[2] * entry_size<Lattice>;
      hn::Store(hn::MulAdd(lower, lower_value, hn::Load(d, below)), d, below);
      hn::Store(hn::MulAdd(upper, upper_value, hn::Load(d, above)), d, above);
    }
  }
}

/// Adds up the four squares that meet at each node. `quads` points at the first entry's weights or momenta.
template <int EntrySize>
HWY_INLINE void fold_entries(const float* quads, float* tile) {
  std::array<int, lanes> offsets{};
  for (int lane = 0; lane < lanes; ++lane) offsets[lane] = lane * EntrySize;
  alignas(64) std::array<std::array<float, margin + tile_padded>, 4> corners;
  for (auto& corner : corners) std::fill_n(corner.begin(), margin, 0.0F);
  for (int i = 0; i < tile_padded; i += lanes) {
    const std::array<V, 4> loaded = load_quads(quads + i * EntrySize, offsets.data());
    for (int corner = 0; corner < 4; ++corner) store(loaded[corner], &corners[corner][margin + i]);
  }
  for (int i = margin; i < margin + tile_padded; i += lanes) {
    const V front = load(&corners[0][i]) + load(&corners[1][i - 1]);
    store(front + load(&corners[2][i - tile_side]) + load(&corners[3][i - tile_side - 1]), tile + i - margin);
  }
}

/// One lattice at a time, so that its entries stay in the first-level cache.
template <int Lattice, bool Affine>
void scatter_lattice(const ParticleList& particles, const WallPairs& walls, TileSums& sums, int place) {
  alignas(64) std::array<float, std::size_t{tile_padded} * entry_size<Lattice>> entries{};
  Prepared prepared;
  for (int page = 0; page < particles.pages(); ++page) {
    prepare<Lattice, Affine>(walls, particles.page(page), particles.page_size(page), prepared);
    scatter<Lattice, Affine>(particles.page(page), particles.page(std::min(page + 1, particles.pages() - 1)),
                             particles.page_size(page), prepared, entries.data());
  }
  fold_entries<entry_size<Lattice>>(entries.data(), sums[2 * Lattice][place]);
  if constexpr (Lattice != centre_lattice) fold_entries<entry_size<Lattice>>(&entries[4], sums[2 * Lattice + 1][place]);
}

template <bool Affine>
void scatter_lattices(const ParticleList& particles, const WallPairs& walls, TileSums& sums, int place) {
  scatter_lattice<0, Affine>(particles, walls, sums, place);
  scatter_lattice<1, Affine>(particles, walls, sums, place);
  scatter_lattice<2, Affine>(particles, walls, sums, place);
  scatter_lattice<centre_lattice, false>(particles, walls, sums, place);
}

void scatter_block(Parcel& parcel, const SolidField& solids, const Grid& grid, int slot, TileSums& sums, int place) {
  if (parcel.particles.size() == 0) return;
  const auto scatter_all = parcel.particles.pool().affine() ? scatter_lattices<true> : scatter_lattices<false>;
  const WallPairs walls(solids.tank(), parcel.block);
  if (!ThinTransfers::needed(solids, grid.blocks, slot)) return scatter_all(parcel.particles, walls, sums, place);
  ThinTransfers thin(solids, grid, slot, at_end);
  ParticleList apart = thin.take_from(parcel.particles);
  scatter_all(parcel.particles, walls, sums, place);
  std::array<float*, 7> tiles{};
  for (int i = 0; i < 7; ++i) tiles[i] = sums[i][place];
  // They were taken from the back, and return in reverse. So a second transfer, as after loading a checkpoint, leaves
  // the order as it is and repeats these very sums.
  for (int i = apart.size() - 1; i >= 0; --i) {
    const Particle particle = apart.get(i);
    thin.scatter(particle, tiles);
    parcel.particles.push_back(particle);
  }
}

/// Adds a row of a tile, and what the tiles on either side give to its first and its last cell.
HWY_INLINE void add_row(float first, const float* row, float last, float* to) {
  for (int x = 0; x < block_side; x += lanes_of<RowFloats>) {
    const auto cell = hn::Iota(row_floats, static_cast<float>(x));
    auto sum = hn::Load(row_floats, to + x) + hn::LoadU(row_floats, row + x);
    sum += hn::IfThenElseZero(cell == hn::Zero(row_floats), hn::Set(row_floats, first));
    sum += hn::IfThenElseZero(cell == hn::Set(row_floats, block_side - 1), hn::Set(row_floats, last));
    hn::Store(sum, row_floats, to + x);
  }
}

/// Sums the tiles that overlap a block. `sources` holds their places by neighbour, x fastest.
HWY_INLINE void gather_tiles(const Field<float, tile_padded>& tiles, const std::array<int, 27>& sources, float* out) {
  std::fill_n(out, block_cells, 0.0F);
  for (int row = 0; row < 9; ++row) {
    const int dy = row % 3 - 1;
    const int dz = row / 3 - 1;
    const int* source = &sources[3 * row];
    if (std::max({source[0], source[1], source[2]}) == no_block) continue;
    for (int z = dz > 0 ? block_side - 1 : 0; z < (dz < 0 ? 1 : block_side); ++z) {
      for (int y = dy > 0 ? block_side - 1 : 0; y < (dy < 0 ? 1 : block_side); ++y) {
        const int from = tile_index(0, y - dy * block_side, z - dz * block_side);
        add_row(tiles[source[0]][from + block_side], tiles[source[1]] + from, tiles[source[2]][from - 1],
                out + cell_index(0, y, z));
      }
    }
  }
}

void gather_block(const ParticleStore& particles, const TileSums& sums, int ring, Grid& grid, int slot) {
  std::array<int, 27> sources{};
  for (int i = 0; i < 27; ++i) {
    const int source = grid.blocks.neighbour(slot, ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    sources[i] = source != no_block && particles.held[source].particles.size() > 0 ? source % ring : no_block;
  }
  for (int axis = 0; axis < 3; ++axis) {
    float* weight = grid.weight[axis][slot];
    float* velocity = grid.velocity[axis][slot];
    gather_tiles(sums[2 * axis], sources, weight);
    gather_tiles(sums[2 * axis + 1], sources, velocity);
    for (int i = 0; i < block_cells; i += lanes)
      store(ratio_or(load(velocity + i), load(weight + i), zero()), velocity + i);
  }
  float* density = grid.density[slot];
  gather_tiles(sums[2 * centre_lattice], sources, density);
  for (int i = 0; i < block_cells; i += lanes) store(load(density + i) * splat(1 / particles_per_cell), density + i);
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {
namespace {

HWY_EXPORT(scatter_block);
HWY_EXPORT(gather_block);

/// Blocks gathered between two rounds of scattering: enough to keep the threads busy.
constexpr int batch_blocks = 512;

/// The first slot in layer `z` of the blocks, or beyond it.
int layer_start(const BlockGrid& blocks, int z) {
  return static_cast<int>(std::ranges::lower_bound(blocks.keys(), block_key({0, 0, std::max(z, 0)})) -
                          blocks.keys().begin());
}

}  // namespace

// Slots are in the order of layers, and a block needs only the tiles of the layers next to its own. So the tiles take
// turns in a ring, which saves a quarter of the grid's memory.
void particles_to_grid(ParticleStore& store, const SolidField& solids, TileSums& sums, Grid& grid) {
  const BlockGrid& blocks = grid.blocks;
  const auto batch_end = [&](int first) { return std::min(first + batch_blocks, blocks.size()); };
  const auto needed_end = [&](int first) { return layer_start(blocks, blocks.block(batch_end(first) - 1).z + 2); };
  int ring = 0;
  for (int first = 0; first < blocks.size(); first += batch_blocks) {
    ring = std::max(ring, needed_end(first) - layer_start(blocks, blocks.block(first).z - 1));
  }
  for (auto& tiles : sums) tiles.resize(ring);
  for (int first = 0, scattered = 0; first < blocks.size(); scattered = needed_end(first), first += batch_blocks) {
    parallel_for(needed_end(first) - scattered, Schedule::balanced, [&](int i) {
      HWY_DYNAMIC_DISPATCH(scatter_block)
      (store.held[scattered + i], solids, grid, scattered + i, sums, (scattered + i) % ring);
    });
    parallel_for(batch_end(first) - first, Schedule::even, [&](int i) {
      HWY_DYNAMIC_DISPATCH(gather_block)(store, sums, ring, grid, first + i);
    });
  }
}

}  // namespace upwell::cpu
#endif
