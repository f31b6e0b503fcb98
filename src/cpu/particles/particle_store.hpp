#pragma once

#include <span>
#include <unordered_map>

#include "cpu/grid/grid.hpp"
#include "cpu/particles/particle_list.hpp"
#include "scene/tank.hpp"
#include "solver/backend.hpp"

namespace upwell::cpu {

/// Particles that belong to one block, with bounds on their positions in it.
struct Parcel {
  ivec3 block;
  ParticleList particles;
  BoundsOf<vec3> bounds;
};

/// All particles, by block. Only those that cross a block's side are ever moved in memory.
struct ParticleStore {
  explicit ParticleStore(Method method) : pool(method) {}

  /// Adds a parcel for `bin_particles` to deliver.
  void add(const ivec3& block, std::span<const Particle> particles);
  void add(std::span<const Birth> births);
  /// They may come in any order of blocks, over many calls, and still fill one parcel a block.
  void add(std::span<const SavedParticle> saved);
  /// As `Backend::move_particles`.
  void move(std::span<const Birth> moves);

  /// In world units.
  Particles to_arrays(const Tank& tank) const;
  void copy_to(const ParticleArrays& arrays, const Tank& tank) const;

  PagePool pool;
  /// One for each of the grid's blocks.
  std::vector<Parcel> held;
  /// Parcels on their way to another block, grouped by where they come from.
  std::vector<std::vector<Parcel>> in_transit;
  /// Where in `in_transit` saved particles gather.
  std::unordered_map<BlockKey, std::size_t> gathering;
  /// By slot: those that drains took in the last substep, at the places where they began it.
  std::vector<std::vector<Particle>> drained;
  ParticleStats stats;
};

/// Sorts the indices.
void remove_particles(Parcel& parcel, std::vector<int>& indices);

/// The parcels for one block, in the order of delivery: the one that stays comes first.
using Delivery = std::span<Parcel* const>;

/// One for each block that has particles or is sent some, in the order of blocks.
class Deliveries {
 public:
  explicit Deliveries(ParticleStore& store);

  std::size_t size() const { return starts_.size() - 1; }
  Delivery operator[](std::size_t i) const {
    return Delivery(parcels_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }

 private:
  std::vector<Parcel*> parcels_;
  std::vector<std::size_t> starts_;
};

/// Moves a particle whose position has left its block to the parcel among `departures` for the block it is now in.
void depart(Parcel& parcel, int index, const Tank& tank, std::vector<Parcel>& departures);

/// Adds the blocks that particles within `bounds` of a block can touch.
void add_reached_blocks(const ivec3& block, const BoundsOf<vec3>& bounds, const Tank& tank,
                        std::vector<BlockKey>& keys);

/// Gives the grid the blocks of `keys` and those that particles can touch, and delivers the parcels in transit.
void bin_particles(ParticleStore& store, const Tank& tank, std::vector<BlockKey> keys, Grid& grid);

}  // namespace upwell::cpu
