#pragma once

#include "audit/mixed_index.hpp"

namespace upwell {

/// Fills in the inventory's errors and their failures.
void audit_inventory(const SolveSnapshot& solve, const MixedIndex& system, SolveAudit& result);

}  // namespace upwell
