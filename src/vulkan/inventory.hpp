/// The inventory's stages, and its way to the host.
#pragma once

#include "solver/backend.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

void choose_owners(Recorder& to, const State& state);
void move_inventory(Recorder& to, const State& state);
/// It takes out what was drained. The births have no blocks yet, and wait for `fetch_inventory`.
void feed_inventory(Recorder& to, const State& state);
void absorb_particles(Recorder& to, const State& state);
void release_particles(Recorder& to, const State& state);
void take_cells(Recorder& to, const State& state);
void inventory_to_grid(Recorder& to, const State& state);
void tally_inventory(Recorder& to, const State& state);

/// Its parts of `bin_particles`: before the table is cleared, while it is filled, and once the blocks are linked.
void store_inventory(Recorder& to, const State& state);
void keep_inventory(Recorder& to, const State& state);
void fetch_inventory(Recorder& to, const State& state, const Buffer& births);
/// Its part of `classify_cells`.
void assemble_merged(Recorder& to, const State& state);

InventoryReport report_of(const InventoryAccounts& accounts);
/// As `Backend::snapshot_inventory` and `Backend::snapshot_flows`. `report` is the latest copy of the state's control.
std::vector<SavedStocks> download_stocks(Gpu& gpu, const State& state, const Control& report);
std::vector<InventoryFlows> download_flows(Gpu& gpu, const State& state, const Control& report);

}  // namespace upwell::vulkan
