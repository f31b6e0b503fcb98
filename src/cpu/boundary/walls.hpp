/// The domain's walls, as one block sees them. They need no ghost cells and no blocks outside the domain.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/tank.hpp"
#include "solver/block.hpp"
#include "solver/formulas.hpp"

namespace upwell::cpu {

/// The two walls across one axis, in cells from a block's corner.
struct WallPair {
  WallPair(const Tank& tank, const ivec3& block, int axis)
      : first_cell(-block[axis] * block_side),
        end_cell(first_cell + tank.cells[axis]),
        low(static_cast<float>(first_cell)),
        high(static_cast<float>(first_cell + tank.extent[axis])),
        last_face(static_cast<float>(end_cell - 1)),
        stretch(static_cast<float>(1 / (tank.extent[axis] - (tank.cells[axis] - 1)) - 1)),
        first_centre(low + 0.5F),
        last_centre(std::max(first_centre, last_face + 0.5F - 10 * least_weight)) {}

  /// The share of a cell's width that lies between the walls.
  float width(int cell) const {
    return cell < first_cell ? 0 : std::clamp(high - static_cast<float>(cell), 0.0F, 1.0F);
  }

  /// Whether a cell's lower face lies strictly between the walls.
  bool inner_face(int cell) const { return cell > first_cell && cell < end_cell; }

  int first_cell;
  int end_cell;
  float low;
  float high;
  /// Transfers stretch a cut last cell, from `last_face` on, so that its upper face stands on the wall.
  float last_face;
  float stretch;
  /// Transfers clamp positions to the outermost cell centres, which mirrors the liquid in the walls.
  float first_centre;
  float last_centre;
};

struct WallPairs : std::array<WallPair, 3> {
  WallPairs(const Tank& tank, const ivec3& block)
      : std::array<WallPair, 3>{{{tank, block, 0}, {tank, block, 1}, {tank, block, 2}}} {}
};

}  // namespace upwell::cpu
