/// The inventory's stages, as `Stage` describes them.
#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/particles/particle_store.hpp"

namespace upwell::cpu {

void choose_owners(const SolidField& solids, double dt, Grid& grid);
/// Fills in `gained` and `limited_donors`.
void move_inventory(const Tank& tank, double dt, Grid& grid, InventoryReport& report);
/// As `Backend::snapshot_flows`.
std::vector<InventoryFlows> copy_flows(const Inventory& inventory);

/// These return the content that the inventory gains.
glm::dvec4 feed_inventory(const ParticleStore& store, std::span<const Birth> births, Grid& grid);
glm::dvec4 absorb_particles(const Tank& tank, double dt, ParticleStore& store, Inventory& inventory);
glm::dvec4 release_particles(const Tank& tank, double dt, Inventory& inventory, ParticleStore& store);
glm::dvec4 take_cells(const Tank& tank, ParticleStore& store, Inventory& inventory);

/// The fine blocks that the owned cells need: all that they reach, unless they are merged.
std::vector<BlockKey> blocks_for_inventory(const Tank& tank, const Inventory& inventory);
void inventory_to_grid(const Tank& tank, Grid& grid);
InventoryTotals tally_inventory(const Tank& tank, const Inventory& inventory);

}  // namespace upwell::cpu
