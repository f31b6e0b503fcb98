// What passes between particles and the inventory.
#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

/// The coarse cell around a position in a fine block, within the block of the inventory.
ivec3 coarse_cell_of(const ivec3& block, const vec3& position) {
  return (block & 1) * (block_side / 2) + (glm::min(ivec3(position), block_side - 1) >> 1);
}

/// A particle in a cell that trades.
struct Candidate {
  int cell;
  float rank;
  std::uint32_t id;
  int parcel;
  int index;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

HWY_NOINLINE std::vector<Candidate> find_candidates(Delivery parcels, const CellMask& cells, const Stock* stocks) {
  std::vector<Candidate> candidates;
  for (int which = 0; which < std::ssize(parcels); ++which) {
    const ParticleList& particles = parcels[which]->particles;
    for (int first = 0; first < particles.size(); first += Page::capacity) {
      const Page page = particles.page(first / Page::capacity);
      for (int lane = 0; lane < std::min(Page::capacity, particles.size() - first); ++lane) {
        const ivec3 cell = coarse_cell_of(parcels[which]->block, page.position_of(lane));
        if (!cells.has(cell)) continue;
        const auto id = std::bit_cast<std::uint32_t>(page.ids()[lane]);
        const float rank = absorption_rank(stocks[cell_index(cell)], page.position_of(lane), id);
        candidates.push_back({cell_index(cell), rank, id, which, first + lane});
      }
    }
  }
  std::ranges::sort(candidates);
  return candidates;
}

HWY_NOINLINE void remove_particles(Parcel& parcel, std::vector<int>& indices) {
  if (indices.empty()) return;
  ParticleList& particles = parcel.particles;
  ParticleList gone(particles.pool());
  std::ranges::sort(indices, std::greater());
  for (const int index : indices) particles.move_out(index, gone, vec3(0));
  // The grid's blocks must follow from the particles that are left, as they do after a checkpoint.
  parcel.bounds = {};
  for (int i = 0; i < particles.size(); ++i)
    parcel.bounds.add(particles.page(i / Page::capacity).position_of(i % Page::capacity));
}

struct Absorbed {
  glm::dvec4 content{0};
  double squared_speeds = 0;

  friend Absorbed operator+(const Absorbed& a, const Absorbed& b) {
    return {a.content + b.content, a.squared_speeds + b.squared_speeds};
  }
};

Absorbed absorb_in_block(Delivery parcels, const Tank& tank, Inventory& inventory) {
  const ivec3 block = parcels.front()->block;
  const int slot = inventory.blocks.find(block / 2);
  if (slot == no_block || !inventory.trading(slot).with(CellMask::octant(octant_of(4 * (block & 1)))).any()) return {};
  const Walls walls = coarse_walls_of(tank, block / 2);
  const std::vector<Candidate> candidates = find_candidates(parcels, inventory.trading(slot), inventory.stocks[slot]);
  std::vector<std::vector<int>> taken(parcels.size());
  Absorbed absorbed;
  for (auto first = candidates.begin(), end = first; first != candidates.end(); first = end) {
    end = std::find_if(first, candidates.end(), [&](const Candidate& other) { return other.cell != first->cell; });
    Stock& stock = inventory.stocks[slot][first->cell];
    const auto present = static_cast<int>(end - first);
    const int count = count_absorbed(walls, cell_at(first->cell), stock, present);
    glm::dvec4 sum(0);
    for (const Candidate& candidate : std::span(first, count)) {
      const dvec3 velocity = parcels[candidate.parcel]->particles.get(candidate.index).velocity;
      sum += glm::dvec4(velocity, 1);
      absorbed.squared_speeds += glm::dot(velocity, velocity);
      taken[candidate.parcel].push_back(candidate.index);
    }
    stock.content += sum;
    absorbed.content += sum;
    inventory.strays[slot][first->cell] = present - count;
  }
  for (std::size_t i = 0; i < parcels.size(); ++i) remove_particles(*parcels[i], taken[i]);
  return absorbed;
}

uint marks_of(const Inventory& inventory, const FlowView& view, int slot, const ivec3& cell) {
  uint marks = inventory.wanted[slot].has(cell) ? mark_wanted : 0;
  const uint role = view.stock_at(cell).role;
  for (int side = 0; side < 6 && is_owned(role) && !is_merged(role); ++side) {
    const ivec3 other = cell + step_to(side);
    const CellRef place = view.place_of(other);
    const bool owned = place.slot != no_block && inventory.owned[place.slot].has(within_block(other));
    if (!owned && is_in_tank(view.coarse_walls, other)) marks |= 1U << side;
  }
  return marks;
}

/// Adds the particles with their fine blocks, and returns the content that they take.
HWY_FLATTEN glm::dvec4 release_block(const Tank& tank, double dt, int slot, Inventory& inventory,
                                     std::vector<SavedParticle>& released) {
  FlowView view(inventory, tank, dt, slot);
  glm::dvec4 total(0);
  inventory.trading(slot).for_each([&](const ivec3& cell) {
    const uint marks = marks_of(inventory, view, slot, cell);
    const FlowView::Release plan = view.plan_release(cell, marks, inventory.strays[slot][cell_index(cell)]);
    Stock& stock = inventory.stocks[slot][cell_index(cell)];
    stock.role = plan.role;
    if (!is_owned(plan.role)) stock.pressure = 0;
    if (plan.count == 0) return;
    if (released.empty()) view.load_velocities();
    const vec3 velocity = view.released_velocity(cell);
    const mat3 slopes = view.slopes_at(cell);
    const mat3 gradients = glm::transpose(slopes);
    glm::dvec4 sum(0);
    for (int k = 0; k < plan.count; ++k) {
      const vec3 place = view.released_place(cell, marks, plan, k);
      const vec3 position = vec3(2 * cell) + place;
      const ivec3 offset = ivec3(glm::floor(position)) >> 3;
      released.push_back({.block = 2 * inventory.blocks.block(slot) + offset,
                          .particle = {glm::min(position - vec3(offset * block_side), block_side - 1e-6F),
                                       velocity + slopes * view.released_offset(cell, place),
                                       {gradients[0], gradients[1], gradients[2]}}});
      sum += glm::dvec4(released.back().particle.velocity, 1);
    }
    stock.content -= sum;
    total += sum;
  });
  return total;
}

void merge_cells(const Tank& tank, Inventory& inventory) {
  const BlockGrid& blocks = inventory.blocks;
  const auto in_tank = [&tank](const ivec3& block) { return cells_in_tank(tank, block); };
  std::vector<CellMask> with_particles(blocks.size());
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    with_particles[slot] = in_tank(blocks.block(slot));
    inventory.wanted[slot].for_each([&](const ivec3& cell) {
      if (!has_particles(inventory.stocks[slot][cell_index(cell)].role)) with_particles[slot].remove(cell);
    });
  });
  parallel_for(blocks.size(), Schedule::even, [&](int slot) {
    if (!inventory.wanted[slot].any()) return;
    const CellMask touched = masks_around(blocks, slot, with_particles, in_tank).within(1);
    inventory.wanted[slot].without(touched).for_each(
        [&](const ivec3& cell) { inventory.stocks[slot][cell_index(cell)].role |= role_merged; });
  });
}

}  // namespace

glm::dvec4 feed_inventory(const ParticleStore& store, std::span<const Birth> births, Grid& grid) {
  Inventory& inventory = grid.inventory;
  if (!births.empty()) {
    std::vector<BlockKey> keys = inventory.blocks.keys();
    for (const Birth& birth : births) keys.push_back(block_key(birth.block / 2));
    inventory.set_blocks(std::move(keys));
  }
  glm::dvec4 total(0);
  const auto add = [&](const ivec3& block, const vec3& position, const vec4& content) {
    inventory.stocks[inventory.blocks.find(block / 2)][cell_index(coarse_cell_of(block, position))].content += content;
    total += content;
  };
  for (const Birth& birth : births) add(birth.block, birth.position, vec4(birth.velocity, 1));
  for (std::size_t slot = 0; slot < store.drained.size(); ++slot) {
    for (const Particle& particle : store.drained[slot])
      add(store.held[slot].block, particle.position, -vec4(particle.velocity, 1));
  }
  return total;
}

glm::dvec4 absorb_particles(const Tank& tank, ParticleStore& store, Inventory& inventory) {
  if (std::ranges::none_of(inventory.wanted, &CellMask::any) && std::ranges::none_of(inventory.owned, &CellMask::any))
    return glm::dvec4(0);
  parallel_for(inventory.blocks.size(), Schedule::even, [&](int slot) { inventory.strays.fill(slot, 0); });
  const Deliveries deliveries(store);
  const Absorbed absorbed = parallel_reduce(deliveries.size(), Schedule::balanced, Absorbed(),
                                            [&](int i) { return absorb_in_block(deliveries[i], tank, inventory); });
  store.stats.count -= static_cast<std::uint64_t>(absorbed.content.w);
  store.stats.squared_speeds = std::max(store.stats.squared_speeds - absorbed.squared_speeds, 0.0);
  return absorbed.content;
}

glm::dvec4 release_particles(const Tank& tank, double dt, Inventory& inventory, ParticleStore& store) {
  std::vector<std::vector<SavedParticle>> released(inventory.blocks.size());
  const glm::dvec4 total = parallel_reduce(released.size(), Schedule::balanced, glm::dvec4(0), [&](int slot) {
    return release_block(tank, dt, slot, inventory, released[slot]);
  });
  for (std::vector<SavedParticle>& some : released) {
    for (SavedParticle& saved : some) saved.particle.id = released_id(inventory.released++);
    store.add(some);
  }
  if (inventory.mode == Adaptive::full) merge_cells(tank, inventory);
  return -total;
}

}  // namespace upwell::cpu
