#include "solver/cell_mask.hpp"

#include <algorithm>

namespace upwell {
namespace {

constexpr std::uint64_t first_column = 0x0101010101010101;

/// Spreads a plane's bits along x, with those of the planes on either side.
std::uint64_t spread_along_x(std::uint64_t left, std::uint64_t own, std::uint64_t right, int reach) {
  std::uint64_t spread = own;
  for (int step = 1; step <= reach; ++step) {
    const std::uint64_t first = first_column * ((1U << step) - 1);
    const std::uint64_t last = first << (block_side - step);
    spread |= (own << step & ~first) | (left >> (block_side - step) & first);
    spread |= (own >> step & ~last) | (right << (block_side - step) & last);
  }
  return spread;
}

std::uint64_t spread_along_y(const std::array<std::uint64_t, 3>& planes, int reach) {
  std::uint64_t spread = planes[1];
  for (int bits = block_side; bits <= reach * block_side; bits += block_side)
    spread |= planes[1] << bits | planes[0] >> (64 - bits) | planes[1] >> bits | planes[2] << (64 - bits);
  return spread;
}

}  // namespace

CellMask CellMask::below(const ivec3& end) {
  const ivec3 size = glm::clamp(end, 0, block_side);
  CellMask mask;
  if (smallest(size) > 0)
    std::fill_n(mask.planes.begin(), size.z, first_column * ((1U << size.x) - 1) >> block_side * (block_side - size.y));
  return mask;
}

CellMask CellMask::with(const CellMask& other) const { return without(without(other)); }

CellMask CellMask::joined(const CellMask& other) const {
  CellMask both = *this;
  for (int z = 0; z < block_side; ++z) both.planes[z] |= other.planes[z];
  return both;
}

CellMask CellMask::without(const CellMask& other) const {
  CellMask rest = *this;
  for (int z = 0; z < block_side; ++z) rest.planes[z] &= ~other.planes[z];
  return rest;
}

CellMask MaskNeighbourhood::within(int reach) const {
  CellMask near;
  for (int z = -reach; z < block_side + reach; ++z) {
    std::array<std::uint64_t, 3> rows{};
    for (int y = 0; y < 3; ++y) {
      const CellMask* row = &masks_[3 * y + 9 * ((z >> 3) + 1)];
      rows[y] = spread_along_x(row[0].planes[z & 7], row[1].planes[z & 7], row[2].planes[z & 7], reach);
    }
    const std::uint64_t plane = spread_along_y(rows, reach);
    for (int to = std::max(z - reach, 0); to <= std::min(z + reach, block_side - 1); ++to) near.planes[to] |= plane;
  }
  return near;
}

}  // namespace upwell
