/// Which coarse cells the inventory may own, and which of those merge. Seeding and the CPU decide it here.
#pragma once

#include "scene/limits.hpp"
#include "solver/cell_mask.hpp"
#include "solver/saved_liquid.hpp"
#include "solver/scenery.hpp"

namespace upwell {

/// Whether the inventory owns the interior.
inline bool has_band(Adaptive mode) { return mode == Adaptive::band || mode == Adaptive::full; }

/// How many ids there are for seeds and births. With a band, the higher ones are for released particles.
inline double most_ids(const Scene& scene) {
  return has_band(scene.solver.adaptive) ? first_released_id : limits::particles;
}

inline Walls coarse_walls_of(const Tank& tank, const ivec3& block) { return walls_of(tank, 2 * block); }

/// A block's cells between the walls; none if it lies beyond them.
inline CellMask cells_in_tank(const Tank& tank, const ivec3& block) {
  return smallest(block) < 0 ? CellMask() : CellMask::below((tank.cells + 1) / 2 - block * block_side);
}

/// For what comes from a file: whether a run in this tank could have saved it.
bool is_sound(const SavedStocks& stocks, const Tank& tank, Adaptive mode);

/// The shapes as a block of the inventory sees them.
class ClearanceView : public ShapeView {
 public:
  /// `first` looks from the block's first fine block.
  ClearanceView(ShapeView first, const ShapeRanges& ranges) : ShapeView(std::move(first)), shape_ranges(ranges) {
    gather(0, ranges.inlets, clearance_reach);
  }

  ShapeRanges shape_ranges;
#include "solver/shared/clearance.h"
};

}  // namespace upwell
