/// Makes room for a solid that has appeared in liquid.
#pragma once

#include "world/grid_copy.hpp"

namespace upwell {

struct Evicted {
  std::vector<Birth> moves;
  /// The particles for which there is no room, and which stay where they are.
  std::size_t stuck = 0;
};

/// New places, by rising id, for the particles within `zone` (in cells) that are deep in a solid. They keep their
/// velocities, and go to where the liquid around that solid would rise, so nothing is flung and nothing stays hidden.
Evicted evict(const Particles& particles, const Bounds& zone, const GridCopy& liquid);

}  // namespace upwell
