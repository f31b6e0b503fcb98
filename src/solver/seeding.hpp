/// Fills a scene's liquids with particles. The work follows the liquid, never the size of the domain.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/block.hpp"
#include "solver/layout.hpp"
#include "solver/saved_liquid.hpp"

namespace upwell {

struct SeedEstimate {
  double particles = 0;
  double blocks = 0;
  /// The share of both that lies so deep that the inventory owns it and its cells merge.
  double deep_share = 0;
};

/// About how much `seed_liquids` would give, in a bounded time however large that is.
SeedEstimate estimate_seeds(const Layout& layout);

using SeedSink = std::function<void(const ivec3& block, std::span<const Particle> particles)>;

/// Hands each block's particles to `sink`, in the order of block keys, with ids that count up from 0. They stand on
/// a lattice, since noise in the surface is what makes still water creep. An inventory goes to `stocks`, and what it
/// owns never becomes particles. Returns the volume of each liquid, in particles.
std::vector<std::uint64_t> seed_liquids(const Scene& scene, const Layout& layout, const SeedSink& sink,
                                        const LiquidSink& stocks = {});

}  // namespace upwell
