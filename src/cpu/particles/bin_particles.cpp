#include "base/parallel.hpp"
#include "cpu/particles/particle_store.hpp"

namespace upwell::cpu {
namespace {

/// Every parcel that holds particles, in the order of delivery: those that stay come first.
std::vector<Parcel*> list_parcels(ParticleStore& store) {
  std::vector<Parcel*> parcels;
  const auto add = [&parcels](std::vector<Parcel>& group) {
    for (Parcel& parcel : group) {
      if (parcel.particles.size() > 0) parcels.push_back(&parcel);
    }
  };
  add(store.held);
  std::ranges::for_each(store.in_transit, add);
  std::ranges::stable_sort(parcels, {}, [](const Parcel* parcel) { return block_key(parcel->block); });
  return parcels;
}

/// Adds the blocks that particles within `bounds` of a block can touch.
void add_reached_blocks(const ivec3& block, const BoundsOf<vec3>& bounds, const Tank& tank,
                        std::vector<BlockKey>& keys) {
  const ivec3 first = glm::max(block - ivec3(glm::lessThan(bounds.low, vec3(particle_reach))), 0);
  const ivec3 last = block + ivec3(glm::greaterThan(bounds.high, vec3(block_side - particle_reach)));
  for_each_point(first, glm::min(last, block_of(tank.cells - 1)) + 1,
                 [&keys](const ivec3& reached) { keys.push_back(block_key(reached)); });
}

}  // namespace

void bin_particles(ParticleStore& store, const Tank& tank, Grid& grid) {
  const std::vector<Parcel*> parcels = list_parcels(store);
  std::vector<std::span<Parcel* const>> deliveries;
  std::vector<BlockKey> keys;
  for (auto first = parcels.begin(), end = first; first != parcels.end(); first = end) {
    BoundsOf<vec3> bounds;
    for (; end != parcels.end() && (*end)->block == (*first)->block; ++end) bounds.add((*end)->bounds);
    deliveries.emplace_back(first, end);
    add_reached_blocks((*first)->block, bounds, tank, keys);
  }
  grid.set_blocks(BlockGrid(std::move(keys)));

  std::vector<Parcel> held;
  held.reserve(grid.blocks.size());
  for (const BlockKey key : grid.blocks.keys()) held.push_back({block_at(key), ParticleList(store.pool), {}});
  parallel_for(deliveries.size(), Schedule::balanced, [&](int i) {
    Parcel& home = held[grid.blocks.find(deliveries[i].front()->block)];
    home = std::move(*deliveries[i].front());
    for (Parcel* parcel : deliveries[i].subspan(1)) {
      home.particles.append(parcel->particles);
      home.bounds.add(parcel->bounds);
    }
  });
  store.held = std::move(held);
  store.in_transit.clear();
  store.gathering.clear();
}

}  // namespace upwell::cpu
