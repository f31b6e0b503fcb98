#pragma once

#include "cpu/sph/cloud.hpp"
#include "geometry/sphere_tree.hpp"

namespace upwell::cpu {

/// Lists the particles within a cell of each, and adds them to its density and its own gradient.
class NeighbourFinder {
 public:
  explicit NeighbourFinder(Search search) : search_(search) {}

  /// Throws a `SimulationError` for a particle with more than `most_neighbours`.
  DensityStats find(const BlockGrid& blocks, Cloud& cloud);

 private:
  Search search_;
  SphereTree tree_;
};

}  // namespace upwell::cpu
