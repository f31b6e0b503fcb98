#pragma once

#include <hwy/base.h>

#include "cpu/grid/grid.hpp"

namespace upwell::cpu {

/// The inventory's flows during a substep, from the corner of one of its blocks.
class FlowView : public StockView {
 public:
  FlowView(const Inventory& inventory, const Tank& tank, double dt, int slot)
      : StockView(inventory, tank, slot),
        cells_per_speed(static_cast<float>(dt / tank.cell)),
        is_passive(inventory.mode == Adaptive::inventory),
        has_no_slip(!tank.slip) {}

  const CoarseFaces& faces_at(const ivec3& cell) const { return inventory_.faces[place_of(cell)]; }
  float limit_at(const ivec3& cell) const { return inventory_.limits[place_of(cell)]; }
  const vec4& transfer_at(const ivec3& cell, int axis) const {
    return inventory_.transfers[place_of(cell)].across[axis];
  }

  /// `velocity_near` needs this first. It reaches two cells below the block and one above.
  HWY_FLATTEN void load_velocities() {
    velocities_.resize(std::size_t{reach_side} * reach_side * reach_side);
    vec3* next = velocities_.data();
    for_each_motion<reach_side>(ivec3(-2), [&next](const vec4& motion) { *next++ = motion; });
  }
  const vec3& velocity_near(const ivec3& cell) const {
    return velocities_[cell.x + 2 + reach_side * (cell.y + 2 + reach_side * (cell.z + 2))];
  }

  float cells_per_speed;
  bool is_passive;
  bool has_no_slip;
// clang-format off
#include "solver/shared/transport.h"
#include "solver/shared/release.h"
  // clang-format on

 private:
  static constexpr int reach_side = block_side + 3;

  std::vector<vec3> velocities_;
};

/// The particles' mean velocity in a coarse cell of the block in `slot`: that on the planes through its middle.
inline vec3 grid_velocity_in(const Grid& grid, int slot, const ivec3& cell) {
  const int child = grid.inventory.child_of(slot, cell);
  vec3 velocity;
  for (int axis = 0; axis < 3; ++axis) {
    float momentum = 0;
    float weight = 0;
    for (int i = 0; i < 4; ++i) {
      const CellRef face{child, cell_index(2 * (cell & 3) + middle_face(axis, i))};
      momentum += grid.weight[axis][face] * grid.velocity[axis][face];
      weight += grid.weight[axis][face];
    }
    velocity[axis] = weight > 0 ? momentum / weight : 0;
  }
  return velocity;
}

}  // namespace upwell::cpu
