#include "cpu/sph/cloud.hpp"

#include <numeric>

#include "base/parallel.hpp"

namespace upwell::cpu {
namespace {

/// In [8, 16) a float has steps of 2⁻²⁰, in which any place up to a block further on is exact.
float on_common_steps(float coordinate) { return (coordinate + block_side) - block_side; }

/// A counting sort, which keeps the list's order within each cell.
void sort_block(const ParticleList& list, int first, std::span<int> starts, Cloud& cloud) {
  std::vector<std::uint16_t> cells(list.size());
  std::array<int, block_cells> next{};
  for (int i = 0; i < list.size(); ++i) {
    const ivec3 cell = list.page(i / Page::capacity).position_of(i % Page::capacity);
    ++next[cells[i] = cell_index(glm::min(cell, block_side - 1))];
  }
  std::exclusive_scan(next.begin(), next.end(), starts.begin(), first);
  std::ranges::copy(starts, next.begin());
  for (int i = 0; i < list.size(); ++i) {
    const Page page = list.page(i / Page::capacity);
    const int lane = i % Page::capacity;
    const int rank = next[cells[i]]++;
    for (int axis = 0; axis < 3; ++axis) cloud.coordinates[axis][rank] = on_common_steps(page.position(axis)[lane]);
    cloud.places[rank] = i;
    cloud.ids[rank] = std::bit_cast<uint>(page.ids()[lane]);
    cloud.velocities[rank] = vec4(page.velocity_of(lane), 0);
    cloud.pressures[rank] = {page.pressure(0)[lane], page.pressure(1)[lane]};
  }
}

}  // namespace

void Cloud::sort(const ParticleStore& store) {
  std::vector<int> firsts{0};
  for (const Parcel& parcel : store.held) firsts.push_back(firsts.back() + parcel.particles.size());
  const int count = firsts.back();
  for (std::vector<float>& axis : coordinates) axis.resize(count + most_lanes);
  resize_all(count, places, ids, velocities, pressures, pushes, densities, own_gradients, squeezes, held);
  shifts.clear();
  drags.clear();
  cell_starts.resize(store.held.size() * block_cells + 1);
  cell_starts.back() = count;
  parallel_for(store.held.size(), Schedule::balanced, [&](std::size_t slot) {
    sort_block(store.held[slot].particles, firsts[slot],
               std::span(cell_starts).subspan(slot * block_cells, block_cells), *this);
  });

  // The slabs are used again for the sake of their memory.
  std::size_t used = 0;
  for (int slot = 0; slot < std::ssize(store.held); ++slot) {
    for (int layer = 0; layer < block_side; ++layer) {
      const int first = start_of(slot, cell_index(0, 0, layer));
      const int end = start_of(slot, cell_index(0, 0, layer + 1));
      if (first == end) continue;
      if (used == slabs.size()) slabs.emplace_back();
      Slab& slab = slabs[used++];
      std::tie(slab.slot, slab.layer, slab.first, slab.end) = std::tie(slot, layer, first, end);
    }
  }
  slabs.resize(used);
}

}  // namespace upwell::cpu
