#pragma once

#include "solver/backend.hpp"

namespace upwell {

/// The rows of `SolveSnapshot::inventory`, from the inventory before and after its move.
std::vector<SolveSnapshot::InventoryCell> inventory_rows(const Tank& tank, bool passive,
                                                         std::span<const SavedStocks> before,
                                                         std::span<const InventoryFlows> flows,
                                                         std::span<const SavedStocks> after);

}  // namespace upwell
