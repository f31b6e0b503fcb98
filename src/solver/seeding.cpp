#include "solver/seeding.hpp"

#include <bit>
#include <numbers>
#include <numeric>

#include "base/parallel.hpp"
#include "solver/connected_seeds.hpp"
#include "solver/first_stocks.hpp"

namespace upwell {
namespace {

/// The layout, and by liquid what its `connected_to` leaves of it.
struct Seedbed {
  const Layout& layout;
  std::map<int, ConnectedSeeds> connected;
};

/// A cube of the seed lattice, with what is known about it so far. Halving it settles more.
struct Cube {
  ivec3 corner{0};
  int side = 0;
  /// The liquids whose boundary may pass through the cube, in the scene's order.
  std::vector<int> candidates;
  /// The last liquid that covers all of the cube, or −1.
  int covering = -1;
  bool clear_of_solids = false;

  bool empty() const { return covering < 0 && candidates.empty(); }
  bool full() const { return covering >= 0 && candidates.empty() && clear_of_solids; }
};

/// The cube's seeds along each axis, less those beyond the walls.
ivec3 seeds_inside(const Cube& cube, const Tank& tank) { return glm::clamp(tank.seeds - cube.corner, 0, cube.side); }

/// A part of `parent`, with the shapes tested against it. A single seed comes out either empty or full.
Cube settle(const Seedbed& bed, const Cube& parent, const ivec3& corner, int side) {
  const Layout& layout = bed.layout;
  Cube cube{corner, side, {}, parent.covering, parent.clear_of_solids};
  const ivec3 inside = seeds_inside(cube, layout.tank());
  if (smallest(inside) == 0) return {};
  const dvec3 half = dvec3(inside - 1) / 4.0;
  const dvec3 centre = seed_position(corner) + half;
  const double radius = glm::length(half);
  for (const int liquid : parent.candidates) {
    double distance = layout.liquid_distance(liquid, centre);
    if (const auto found = bed.connected.find(liquid); found != bed.connected.end()) {
      if (side <= block_seeds && !found->second.has_block(corner / block_seeds)) continue;
      if (side > 1 || !found->second.has(corner)) distance = std::max(distance, 0.0);
    }
    if (distance < -radius) {
      cube.covering = liquid;
      cube.candidates.clear();
    } else if (distance < radius || (side > 1 && distance == 0)) {
      cube.candidates.push_back(liquid);
    }
  }
  if (cube.empty() || cube.clear_of_solids) return cube;
  const double distance = layout.room_at(centre);
  cube.clear_of_solids = distance > radius;
  return distance <= -radius ? Cube{} : cube;
}

/// Calls `visit` for each eighth of the cube that may hold liquid.
template <class Visit>
void for_each_eighth(const Seedbed& bed, const Cube& cube, const Visit& visit) {
  for (int i = 0; i < 8; ++i) {
    Cube part = settle(bed, cube, cube.corner + cube_corner(i) * (cube.side / 2), cube.side / 2);
    if (!part.empty()) visit(std::move(part));
  }
}

Cube whole_tank(const Layout& layout) {
  Cube all{.side = static_cast<int>(std::bit_ceil<unsigned>(std::max(largest(layout.tank().seeds), block_seeds)))};
  all.candidates.resize(layout.liquids().size());
  std::iota(all.candidates.begin(), all.candidates.end(), 0);
  return all;
}

/// Cubes of one size that together hold all liquid: blocks, unless there would be more than `most` of them.
std::vector<Cube> cover_liquid(const Seedbed& bed, std::size_t most) {
  std::vector<Cube> cubes{whole_tank(bed.layout)};
  while (!cubes.empty() && cubes.front().side > block_seeds && cubes.size() <= most) {
    std::vector<std::vector<Cube>> parts(cubes.size());
    parallel_for(cubes.size(), Schedule::balanced, [&](int i) {
      for_each_eighth(bed, cubes[i], [&](Cube part) { parts[i].push_back(std::move(part)); });
    });
    cubes.clear();
    for (std::vector<Cube>& some : parts) std::ranges::move(some, std::back_inserter(cubes));
  }
  return cubes;
}

Rigid pose_of_parent(const Liquid& liquid, const Layout& layout) {
  return layout.kinematics().start_pose(layout.kinematics().find(liquid.parent));
}

/// Calls `visit` for the full cubes that make up the liquid in one.
template <class Visit>
void for_each_full_part(const Seedbed& bed, const Cube& cube, const Visit& visit) {
  if (cube.full()) return visit(cube);
  for_each_eighth(bed, cube, [&](const Cube& part) { for_each_full_part(bed, part, visit); });
}

/// How the liquid that covers a cube moves at first.
class FirstMotion {
 public:
  FirstMotion(const Scene& scene, const Layout& layout, const Cube& cube)
      : tank_(layout.tank()), centre_(layout.liquids()[cube.covering].centre()) {
    const Liquid& liquid = scene.liquids[cube.covering];
    const glm::dquat turn = pose_of_parent(liquid, layout).rotation;
    velocity_ = turn * to_glm(liquid.velocity);
    spin_ = turn * to_glm(liquid.angular_velocity);
  }

  dvec3 velocity_at(const dvec3& cells) const { return velocity_ + glm::cross(spin_, tank_.to_world(cells) - centre_); }
  vec3 gradient(int component) const { return glm::cross(dvec3(unit(component)), spin_) * tank_.cell; }

 private:
  const Tank& tank_;
  dvec3 centre_;
  dvec3 velocity_;
  dvec3 spin_;
};

/// Calls `visit(coarse cell, first seed, end seed)` for the parts of a cube that lie in one coarse cell each.
template <class Visit>
void for_each_coarse_part(const Cube& cube, const Tank& tank, const Visit& visit) {
  constexpr int coarse_seeds = 4;
  const ivec3 end = cube.corner + seeds_inside(cube, tank);
  for_each_point(cube.corner / coarse_seeds, (end - 1) / coarse_seeds + 1, [&](const ivec3& cell) {
    visit(cell, glm::max(coarse_seeds * cell, cube.corner), glm::min(coarse_seeds * (cell + 1), end));
  });
}

/// `cubes` are blocks.
FirstStocks seed_inventory(const Scene& scene, const Seedbed& bed, std::span<const Cube> cubes) {
  FirstStocks stocks;
  for (const Cube& cube : cubes) stocks.add_block(cube.corner / (2 * block_seeds));
  parallel_for(cubes.size(), Schedule::balanced, [&](int i) {
    SavedStocks& block = stocks.block(cubes[i].corner / (2 * block_seeds));
    for_each_full_part(bed, cubes[i], [&](const Cube& part) {
      const FirstMotion motion(scene, bed.layout, part);
      for_each_coarse_part(part, bed.layout.tank(), [&](const ivec3& cell, const ivec3& first, const ivec3& end) {
        const ivec3 size = end - first;
        block.cells[cell_index(within_block(cell))].content +=
            static_cast<float>(size.x * size.y * size.z) * vec4(motion.velocity_at(dvec3(first + end) / 4.0), 1);
      });
    });
  });
  if (has_band(scene.solver.adaptive)) stocks.keep_interior(bed.layout, scene.solver.adaptive == Adaptive::full);
  return stocks;
}

struct SeededBlock {
  std::vector<Particle> particles;
  /// Volumes, with the liquid that each belongs to.
  std::vector<std::pair<int, int>> volumes;
};

void seed_block(const Scene& scene, const Seedbed& bed, const Cube& cube, const CellMask& owned, SeededBlock& block) {
  for_each_full_part(bed, cube, [&](const Cube& part) {
    const FirstMotion motion(scene, bed.layout, part);
    const ivec3 inside = seeds_inside(part, bed.layout.tank());
    block.volumes.emplace_back(inside.x * inside.y * inside.z, part.covering);
    bool all_owned = true;
    for_each_coarse_part(part, bed.layout.tank(), [&](const ivec3& cell, const ivec3& /*first*/, const ivec3& /*end*/) {
      all_owned = all_owned && owned.has(within_block(cell));
    });
    if (all_owned) return;
    Particle particle;
    for (int axis = 0; axis < 3; ++axis) particle.affine[axis] = motion.gradient(axis);
    for_each_point(part.corner, part.corner + inside, [&](const ivec3& seed) {
      if (owned.has(within_block(seed / 4))) return;
      particle.position = seed_position(seed % block_seeds);
      particle.velocity = motion.velocity_at(seed_position(seed));
      block.particles.push_back(particle);
    });
  });
}

/// Whether liquid surrounds a seed as far as the band reaches with its fine blocks, or up to the walls.
bool is_deep(const Seedbed& bed, const ivec3& seed) {
  constexpr int reach = 4 * (taking_depth + 4);
  const Cube all = whole_tank(bed.layout);
  return std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5}, [&](int side) {
    return settle(bed, all, glm::clamp(seed + reach * step_to(side), ivec3(0), bed.layout.tank().seeds - 1), 1).full();
  });
}

}  // namespace

SeedEstimate estimate_seeds(const Layout& layout) {
  const Seedbed bed{layout};
  constexpr std::size_t most_cubes = 2000;
  const std::vector<Cube> cubes = cover_liquid(bed, most_cubes);
  // Each cube is judged by four of its seeds, which differ on every axis so that a level surface is not missed.
  const std::array<dvec3, 4> samples{{{1, 3, 5}, {3, 7, 1}, {5, 1, 3}, {7, 5, 7}}};
  const dvec3 total = parallel_reduce(cubes.size(), Schedule::balanced, dvec3(0), [&](int i) {
    const dvec3 inside = seeds_inside(cubes[i], layout.tank());
    double share = 0;
    double deep = 0;
    for (const dvec3& eighths : samples) {
      const ivec3 seed = cubes[i].corner + ivec3(inside * eighths / 8.0);
      if (!settle(bed, cubes[i], seed, 1).full()) continue;
      share += 1.0 / samples.size();
      if (is_deep(bed, seed)) deep += 1.0 / samples.size();
    }
    const double seeds = inside.x * inside.y * inside.z;
    const dvec3 blocks = glm::ceil(inside / double{block_seeds});
    const double block_share = cubes[i].side == block_seeds ? 1 : share;
    return dvec3(share * seeds, block_share * blocks.x * blocks.y * blocks.z, deep * seeds);
  });
  return {total.x, total.y, total.z / std::max(total.x, 1.0)};
}

std::vector<std::uint64_t> seed_liquids(const Scene& scene, const Layout& layout, const SeedSink& sink,
                                        const LiquidSink& stocks) {
  Seedbed bed{layout};
  for (int i = 0; i < std::ssize(scene.liquids); ++i) {
    const std::optional<Vec3>& point = scene.liquids[i].connected_to;
    if (point)
      bed.connected.try_emplace(i, layout, i,
                                layout.tank().to_cells(pose_of_parent(scene.liquids[i], layout)(to_glm(*point))));
  }
  std::vector<Cube> cubes = cover_liquid(bed, std::numeric_limits<std::size_t>::max());
  std::ranges::sort(cubes, {}, [](const Cube& cube) { return block_key(cube.corner / block_seeds); });
  const FirstStocks inventory =
      scene.solver.adaptive == Adaptive::off ? FirstStocks() : seed_inventory(scene, bed, cubes);
  if (stocks) inventory.hand_to(stocks);
  std::vector<std::uint64_t> counts(scene.liquids.size());
  std::uint32_t next_id = 0;
  // A few blocks at a time, so that the particles never exist twice.
  std::vector<SeededBlock> batch(32);
  for (std::size_t first = 0; first < cubes.size(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), cubes.size() - first);
    parallel_for(count, Schedule::balanced, [&](int i) {
      batch[i].particles.clear();
      batch[i].volumes.clear();
      const Cube& cube = cubes[first + i];
      seed_block(scene, bed, cube, inventory.owned_in(cube.corner / (2 * block_seeds)), batch[i]);
    });
    for (std::size_t i = 0; i < count; ++i) {
      for (Particle& particle : batch[i].particles) particle.id = next_id++;
      for (const auto& [volume, liquid] : batch[i].volumes) counts[liquid] += volume;
      if (!batch[i].particles.empty()) sink(cubes[first + i].corner / block_seeds, batch[i].particles);
    }
  }
  return counts;
}

}  // namespace upwell
