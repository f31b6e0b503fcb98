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
  explicit ParticleStore(Method method) : pool(method == Method::apic) {}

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
  ParticleStats stats;
};

/// Moves a particle whose position has left its block to the parcel among `departures` for the block it is now in.
void depart(Parcel& parcel, int index, const Tank& tank, std::vector<Parcel>& departures);

/// Gives the grid the blocks that particles can touch, and delivers the parcels in transit.
void bin_particles(ParticleStore& store, const Tank& tank, Grid& grid);

}  // namespace upwell::cpu
