#pragma once

#include "cpu/boundary/solid_block.hpp"

namespace upwell::cpu {

/// Fills in both capacities and `level_shares`, once the distances are sampled. `capacity` and the shares are the
/// densities that the seed lattice itself would give, so liquid at rest starts exactly in balance.
void weigh_capacity(const Layout& layout, const ivec3& block, SolidSamples& samples);

}  // namespace upwell::cpu
