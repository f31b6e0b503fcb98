// What passes between particles and the inventory.
#include "base/parallel.hpp"
#include "cpu/inventory/flow_view.hpp"
#include "cpu/inventory/stages.hpp"

namespace upwell::cpu {
namespace {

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

constexpr int octant_side = block_side / 2;
/// A number for each coarse cell of a fine block, with x fastest.
using OctantCounts = std::array<int, std::size_t{octant_side} * octant_side * octant_side>;

/// Those cells, for all particles of the parcels in order.
std::vector<std::uint8_t> cells_of(Delivery parcels) {
  std::vector<std::uint8_t> cells;
  for (const Parcel* parcel : parcels) {
    for (int index = 0; index < parcel->particles.pages(); ++index) {
      const Page page = parcel->particles.page(index);
      std::array<std::uint8_t, Page::capacity> found;
      const int size = parcel->particles.page_size(index);
      for (int lane = 0; lane < size; ++lane) {
        const auto along = [&](int axis) { return static_cast<int>(std::min(page.position(axis)[lane], 7.0F)) >> 1; };
        found[lane] = static_cast<std::uint8_t>(along(0) + octant_side * (along(1) + octant_side * along(2)));
      }
      cells.insert(cells.end(), found.begin(), found.begin() + size);
    }
  }
  return cells;
}

/// A particle in a cell that has room for only some.
struct Candidate {
  int cell;
  float rank;
  std::uint32_t id;
  int parcel;
  int index;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

struct Absorbed {
  glm::dvec4 content{0};
  double squared_speeds = 0;

  friend Absorbed operator+(const Absorbed& a, const Absorbed& b) {
    return {a.content + b.content, a.squared_speeds + b.squared_speeds};
  }
};

Absorbed absorb_in_block(Delivery parcels, std::span<const CellMask> takers, const Tank& tank, double dt,
                         Inventory& inventory) {
  const ivec3 block = parcels.front()->block;
  const int slot = inventory.blocks.find(block / 2);
  const ivec3 corner = octant_side * (block & 1);
  const CellMask trading = slot == no_block ? CellMask() : takers[slot].with(CellMask::octant(octant_of(corner)));
  if (!trading.any()) return {};
  const auto place_of = [&](int cell) {
    return CellRef{slot, cell_index(corner + ivec3(cell & 3, cell >> 2 & 3, cell >> 4))};
  };

  const std::vector<std::uint8_t> cells = cells_of(parcels);
  OctantCounts present{};
  for (const int cell : cells) ++present[cell];
  OctantCounts room{};
  FlowView view(inventory, tank, dt, slot);
  for (int cell = 0; cell < std::ssize(room); ++cell) {
    const CellRef place = place_of(cell);
    if (present[cell] == 0 || !trading.has(cell_at(place.index))) continue;
    const ivec3 at = cell_at(place.index);
    const float spill = view.spill_of(at, marks_of(inventory, view, slot, at));
    room[cell] = count_absorbed(view.coarse_walls, at, inventory.stocks[place], present[cell], spill);
    inventory.strays[place] = present[cell] - room[cell];
  }

  Absorbed absorbed;
  std::array<glm::dvec4, OctantCounts().size()> sums{};
  std::vector<std::vector<int>> taken(parcels.size());
  const auto take = [&](int cell, int parcel, int index) {
    const dvec3 velocity = parcels[parcel]->particles.page(index / Page::capacity).velocity_of(index % Page::capacity);
    sums[cell] += glm::dvec4(velocity, 1);
    absorbed.squared_speeds += glm::dot(velocity, velocity);
    taken[parcel].push_back(index);
  };
  std::vector<Candidate> candidates;
  auto next = cells.begin();
  for (int parcel = 0; parcel < std::ssize(parcels); ++parcel) {
    const ParticleList& particles = parcels[parcel]->particles;
    for (int index = 0; index < particles.size(); ++index) {
      const int cell = *next++;
      if (room[cell] == present[cell]) take(cell, parcel, index);
      if (room[cell] == present[cell] || room[cell] == 0) continue;
      const Page page = particles.page(index / Page::capacity);
      const auto id = std::bit_cast<std::uint32_t>(page.ids()[index % Page::capacity]);
      const float rank =
          absorption_rank(inventory.stocks[place_of(cell)], page.position_of(index % Page::capacity), id);
      candidates.push_back({cell, rank, id, parcel, index});
    }
  }
  std::ranges::sort(candidates);
  for (const Candidate& candidate : candidates) {
    if (room[candidate.cell]-- > 0) take(candidate.cell, candidate.parcel, candidate.index);
  }

  for (int cell = 0; cell < std::ssize(sums); ++cell) {
    if (sums[cell].w > 0) inventory.stocks[place_of(cell)].content += sums[cell];
    absorbed.content += sums[cell];
  }
  for (std::size_t i = 0; i < parcels.size(); ++i) remove_particles(*parcels[i], taken[i]);
  return absorbed;
}

glm::dvec4 absorb_into(std::span<const CellMask> takers, const Tank& tank, double dt, ParticleStore& store,
                       Inventory& inventory) {
  if (std::ranges::none_of(takers, &CellMask::any)) return glm::dvec4(0);
  parallel_for(takers.size(), Schedule::even, [&](int slot) {
    if (takers[slot].any()) inventory.strays.fill(slot, 0);
  });
  const Deliveries deliveries(store);
  const Absorbed absorbed = parallel_reduce(deliveries.size(), Schedule::balanced, Absorbed(), [&](int i) {
    return absorb_in_block(deliveries[i], takers, tank, dt, inventory);
  });
  store.stats.count -= static_cast<std::uint64_t>(absorbed.content.w);
  store.stats.squared_speeds = std::max(store.stats.squared_speeds - absorbed.squared_speeds, 0.0);
  return absorbed.content;
}

/// Adds the particles with their fine blocks, and returns the content that they take.
HWY_FLATTEN glm::dvec4 release_block(const Tank& tank, double dt, int slot, Inventory& inventory,
                                     std::vector<SavedParticle>& released) {
  FlowView view(inventory, tank, dt, slot);
  glm::dvec4 total(0);
  inventory.owned[slot].for_each([&](const ivec3& cell) {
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
                          .particle = {glm::min(position - vec3(offset * block_side), last_position),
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

glm::dvec4 absorb_particles(const Tank& tank, double dt, ParticleStore& store, Inventory& inventory) {
  return absorb_into(inventory.owned, tank, dt, store, inventory);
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
  return -total;
}

glm::dvec4 take_cells(const Tank& tank, ParticleStore& store, Inventory& inventory) {
  std::vector<CellMask> fresh(inventory.blocks.size());
  std::ranges::transform(inventory.wanted, inventory.owned, fresh.begin(), &CellMask::without);
  const glm::dvec4 total = absorb_into(fresh, tank, 0, store, inventory);
  parallel_for(fresh.size(), Schedule::even, [&](int slot) {
    const Walls walls = coarse_walls_of(tank, inventory.blocks.block(slot));
    fresh[slot].for_each([&](const ivec3& cell) {
      Stock& stock = inventory.stocks[slot][cell_index(cell)];
      stock.role = role_once_taken(walls, cell, stock, inventory.strays[slot][cell_index(cell)]);
    });
  });
  if (inventory.mode == Adaptive::full) merge_cells(tank, inventory);
  return total;
}

}  // namespace upwell::cpu
