#include "base/parallel.hpp"
#include "cpu/particles/particle_store.hpp"

namespace upwell::cpu {

Deliveries::Deliveries(ParticleStore& store) {
  const auto add = [this](std::vector<Parcel>& group) {
    for (Parcel& parcel : group) {
      if (parcel.particles.size() > 0) parcels_.push_back(&parcel);
    }
  };
  add(store.held);
  std::ranges::for_each(store.in_transit, add);
  std::ranges::stable_sort(parcels_, {}, [](const Parcel* parcel) { return block_key(parcel->block); });
  for (std::size_t i = 0; i < parcels_.size(); ++i) {
    if (i == 0 || parcels_[i]->block != parcels_[i - 1]->block) starts_.push_back(i);
  }
  starts_.push_back(parcels_.size());
}

void add_reached_blocks(const ivec3& block, const BoundsOf<vec3>& bounds, const Tank& tank,
                        std::vector<BlockKey>& keys) {
  const ivec3 first = glm::max(block - ivec3(glm::lessThan(bounds.low, vec3(particle_reach))), 0);
  const ivec3 last = block + ivec3(glm::greaterThan(bounds.high, vec3(block_side - particle_reach)));
  for_each_point(first, glm::min(last, block_of(tank.cells - 1)) + 1,
                 [&keys](const ivec3& reached) { keys.push_back(block_key(reached)); });
}

void bin_particles(ParticleStore& store, const Tank& tank, std::vector<BlockKey> keys, Grid& grid) {
  const Deliveries deliveries(store);
  for (std::size_t i = 0; i < deliveries.size(); ++i) {
    BoundsOf<vec3> bounds;
    for (const Parcel* parcel : deliveries[i]) bounds.add(parcel->bounds);
    add_reached_blocks(deliveries[i].front()->block, bounds, tank, keys);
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
