#include "world/pouring.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "base/archive.hpp"
#include "solver/seeding.hpp"

namespace upwell {

Pouring::Seeds::reference Pouring::mark_of(const ivec3& block, const vec3& position) {
  const ivec3 seed = 2.0F * position;
  return marks_[block_key(block)][seed.x + block_seeds * (seed.y + block_seeds * seed.z)];
}

void Pouring::add(const Liquid& liquid, const Layout& layout, const Test& taken) {
  seed_liquids(Scene{.liquids = {liquid}}, layout, [&](const ivec3& block, std::span<const Particle> particles) {
    for (const Particle& particle : particles) {
      auto mark = mark_of(block, particle.position);
      if (mark || taken(dvec3(block * block_side) + dvec3(particle.position))) continue;
      mark = true;
      births_.push_back({block, particle.position, particle.velocity, 0});
    }
  });
}

void Pouring::remove(const Test& inside) {
  std::erase_if(births_, [&](const Birth& birth) {
    const bool goes = inside(dvec3(birth.block * block_side) + dvec3(birth.position));
    if (goes) mark_of(birth.block, birth.position) = false;
    return goes;
  });
}

void Pouring::archive(Archive& state, const Tank& tank) {
  std::vector<int> blocks;
  std::vector<float> motions;
  for (const auto& [block, position, velocity, id] : births_) {
    blocks.insert(blocks.end(), {block.x, block.y, block.z});
    motions.insert(motions.end(), {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z});
  }
  state("blocks", blocks);
  state("motions", motions);
  state.require(blocks.size() % 3 == 0 && motions.size() == 2 * blocks.size());
  for (std::size_t i = 0; state.is_loading() && i < blocks.size(); i += 3) {
    const Birth birth{glm::make_vec3(&blocks[i]), glm::make_vec3(&motions[2 * i]), glm::make_vec3(&motions[2 * i + 3])};
    state.require(is_in_its_block(birth.block, birth.position, tank) && largest(birth.position) < block_side);
    mark_of(birth.block, birth.position) = true;
    births_.push_back(birth);
  }
}

}  // namespace upwell
