#include "cpu/boundary/capacity.hpp"

#include <numeric>

#include "cpu/boundary/walls.hpp"
#include "cpu/grid/tile.hpp"

namespace upwell::cpu {
namespace {

/// The distance to the solids from each seed that reaches a block's tile. It is exact within half a cell of them.
class SeedDistances {
 public:
  SeedDistances(const Layout& layout, const ivec3& block, const SolidSamples& samples) {
    // This agrees exactly with seeding: where the nearest cell corner leaves any doubt, the shapes are asked.
    for_each_point(ivec3(first), ivec3(first + side), [&](const ivec3& seed) {
      const dvec3 position = seed_position(seed);
      const ivec3 corner = glm::clamp(ivec3(glm::round(position)), 0, block_side);
      const float at_corner = samples.distance[SolidSamples::node_index(2 * corner)];
      const bool certain = std::abs(at_corner) > glm::distance(position, dvec3(corner)) + 0.5;
      distances_.push_back(certain ? at_corner : layout.solid_distance(dvec3(block * block_side) + position));
    });
  }

  double operator()(const ivec3& seed) const {
    return distances_[seed.x - first + side * (seed.y - first + side * (seed.z - first))];
  }

 private:
  static constexpr int first = first_seed_offset - 2;
  static constexpr int side = 2 * tile_side + 2;
  std::vector<double> distances_;
};

/// A cell's density under each of the levels of `level_fills`. The last is its capacity.
using LevelDensities = std::array<float, fill_levels>;

/// `up` is one step against gravity.
LevelDensities weigh_cell(const Walls& walls, const SeedDistances& distance, const ivec3& up, const ivec3& cell) {
  const ivec3 first = 2 * cell + first_seed_offset;
  std::array<vec3, 4> weights{};
  for (int i = 0; i < 12; ++i) weights[i / 3][i % 3] = walls[i % 3].seed_weight(first[i % 3] + i / 3, cell[i % 3]);
  LevelDensities densities{};
  for_each_point(4, [&](const ivec3& step) {
    const ivec3 height = up * step + 3 * glm::max(-up, 0);
    if (distance(first + step) > 0)
      densities[1 + largest(height)] += weights[step.x].x * weights[step.y].y * weights[step.z].z;
  });
  std::partial_sum(densities.begin(), densities.end(), densities.begin());
  return densities;
}

float weigh_spread(const Walls& walls, const SeedDistances& distance, const ivec3& cell) {
  const ivec3 first = 2 * cell + first_seed_offset;
  std::array<vec3, 4> weights{};
  for (int i = 0; i < 12; ++i) weights[i / 3][i % 3] = walls[i % 3].spread_weight(first[i % 3] + i / 3, cell[i % 3]);
  double density = 0;
  for_each_point(4, [&](const ivec3& step) {
    const double outside = std::clamp(0.5 + 2 * distance(first + step), 0.0, 1.0);
    density += outside * weights[step.x].x * weights[step.y].y * weights[step.z].z;
  });
  return static_cast<float>(density);
}

}  // namespace

void weigh_capacity(const Layout& layout, const ivec3& block, SolidSamples& samples) {
  const Walls walls(layout.tank(), block);
  const SeedDistances distance(layout, block, samples);
  const bool weightless = layout.tank().gravity == dvec3(0);
  const ivec3 up = weightless ? unit(1) : layout.tank().against_gravity();
  std::vector<LevelDensities> tile(tile_cells);
  for_each_point(ivec3(-1), ivec3(block_side + 1),
                 [&](const ivec3& cell) { tile[tile_index(cell)] = weigh_cell(walls, distance, up, cell); });

  constexpr int top = fill_levels - 1;
  for_each_point(block_side, [&](const ivec3& cell) {
    LevelDensities pooled = tile[tile_index(cell)];
    const float capacity = samples.capacity[cell_index(cell)] = pooled[top];
    samples.spread_capacity[cell_index(cell)] = weigh_spread(walls, distance, cell);
    float room = capacity;
    for (int side = 0; side < 6; ++side) {
      const ivec3 step = side % 2 == 0 ? -unit(side / 2) : unit(side / 2);
      const LevelDensities& other = tile[tile_index(cell + step)];
      const float share = std::max(other[top] - capacity, 0.0F);
      const int levels_higher = 2 * step[side / 2] * up[side / 2];
      for (int level = 0; level <= top; ++level)
        pooled[level] += share * other[std::clamp(level - levels_higher, 0, top)];
      room += share * other[top];
    }
    for (int level = 0; level <= top; ++level) {
      samples.level_shares[level][cell_index(cell)] =
          weightless || room == 0 ? level_fills[level] : pooled[level] / room;
    }
  });
}

}  // namespace upwell::cpu
