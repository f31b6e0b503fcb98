#include "cpu/particles/particle_store.hpp"

#include <hwy/cache_control.h>

#include <bit>
#include <map>

#include "base/parallel.hpp"
#include "base/strided.hpp"

namespace upwell::cpu {
namespace {

void pack_into(Parcel& parcel, const Particle& particle, ParticleStats& stats) {
  parcel.particles.push_back(particle);
  parcel.bounds.add(particle.position);
  const double squared_speed = glm::dot(dvec3(particle.velocity), dvec3(particle.velocity));
  stats = stats + ParticleStats{1, squared_speed, std::sqrt(squared_speed)};
}

}  // namespace

void ParticleStore::add(const ivec3& block, std::span<const Particle> particles) {
  Parcel parcel{block, ParticleList(pool), {}};
  for (const Particle& particle : particles) pack_into(parcel, particle, stats);
  in_transit.emplace_back().push_back(std::move(parcel));
}

void ParticleStore::add(std::span<const SavedParticle> saved) {
  for (const auto& [block, gap, particle] : saved) {
    const auto [group, is_new] = gathering.try_emplace(block_key(block), in_transit.size());
    if (is_new) add(block, {});
    pack_into(in_transit[group->second].front(), particle, stats);
  }
}

void ParticleStore::add(std::span<const Birth> births) {
  std::map<BlockKey, std::vector<Particle>> blocks;
  for (const auto& [block, position, velocity, id] : births)
    blocks[block_key(block)].push_back({position, velocity, {}, id});
  for (const auto& [key, particles] : blocks) add(block_at(key), particles);
}

void ParticleStore::move(std::span<const Birth> moves) {
  parallel_for(held.size(), Schedule::balanced, [&](int slot) {
    const ParticleList& list = held[slot].particles;
    std::vector<int> leaving;
    for (int i = 0; i < list.size(); ++i) {
      if (std::ranges::binary_search(moves, list.get(i).id, {}, &Birth::id)) leaving.push_back(i);
    }
    remove_particles(held[slot], leaving);
  });
  const ParticleStats same = stats;
  add(moves);
  stats = same;
}

void remove_particles(Parcel& parcel, std::vector<int>& indices) {
  if (indices.empty()) return;
  ParticleList& particles = parcel.particles;
  std::ranges::sort(indices, std::greater());
  for (const int index : indices) particles.remove(index);
  // The grid's blocks must follow from the particles that are left, as they do after a checkpoint.
  BoundsOf<vec3> bounds;
  for (int index = 0; index < particles.pages(); ++index) {
    for (int lane = 0; lane < particles.page_size(index); ++lane) bounds.add(particles.page(index).position_of(lane));
  }
  parcel.bounds = bounds;
}

void depart(Parcel& parcel, int index, const Tank& tank, std::vector<Parcel>& departures) {
  // Rounding can put a particle on the far side of its block, or in a large domain on the wall.
  const vec3 from_here = parcel.particles.page(index / Page::capacity).position_of(index % Page::capacity);
  ivec3 block;
  vec3 position;
  for (int axis = 0; axis < 3; ++axis) {
    const int whole = static_cast<int>(from_here[axis]);
    const int cell = from_here[axis] < static_cast<float>(whole) ? whole - 1 : whole;
    block[axis] = std::clamp(parcel.block[axis] + (cell >> 3), 0, (tank.cells[axis] - 1) >> 3);
    const auto corner = static_cast<float>((block[axis] - parcel.block[axis]) * block_side);
    position[axis] = std::clamp(from_here[axis] - corner, 0.0F, last_position);
  }
  auto bound = std::ranges::find(departures, block, &Parcel::block);
  if (bound == departures.end()) bound = departures.insert(bound, {block, ParticleList(parcel.particles.pool()), {}});
  bound->bounds.add(position);
  parcel.particles.move_out(index, bound->particles, position);
}

Particles ParticleStore::to_arrays(const Tank& tank) const {
  std::size_t count = 0;
  for (const Parcel& parcel : held) count += parcel.particles.size();
  Particles all{std::vector<Float3>(count), std::vector<Float3>(count), std::vector<std::uint32_t>(count)};
  copy_to({{all.positions.data()}, {all.velocities.data()}, {all.ids.data()}}, tank);
  return all;
}

void ParticleStore::copy_to(const ParticleArrays& arrays, const Tank& tank) const {
  std::vector<std::size_t> starts{0};
  for (const Parcel& parcel : held) starts.push_back(starts.back() + parcel.particles.size());
  parallel_for(held.size(), Schedule::balanced, [&](int slot) {
    const ParticleList& list = held[slot].particles;
    const dvec3 corner = held[slot].block * block_side;
    for (int i = 0; i < list.pages(); ++i) {
      const Page page = list.page(i);
      const std::size_t first = starts[slot] + static_cast<std::size_t>(i) * Page::capacity;
      // Pages lie anywhere in memory.
      for (int line = 0; line < 3 * Page::capacity && i + 2 < list.pages(); line += 16)
        hwy::Prefetch(list.page(i + 2).position(0) + line);
      write_vectors(arrays.positions, first, list.page_size(i), arrays.axes, [&](int axis) {
        return [row = page.position(axis), start = tank.origin[axis] + corner[axis] * tank.cell,
                cell = tank.cell](int lane) { return static_cast<float>(start + row[lane] * cell); };
      });
      write_vectors(arrays.velocities, first, list.page_size(i), arrays.axes,
                    [&](int axis) { return [row = page.velocity(axis)](int lane) { return row[lane]; }; });
      // A page keeps the bits of an id in a float.
      write_elements(arrays.ids, first, list.page_size(i),
                     [&](int lane) { return std::bit_cast<uint>(page.ids()[lane]); });
    }
  });
}

}  // namespace upwell::cpu
