// Marks the cells that the inventory is to own, and the shores of those that it owns now.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Shapes shapes;
  Stocks stocks;
  Vec4s motions;
  HandOvers hand_overs;
};
#include "inventory/coarse.glsl"
#include "boundary/shapes.glsl"
#include "boundary/gather.glsl"

#define shape_ranges control.ranges
#include "solver/shared/clearance.h"

bool is_set(ivec3 cell) { return hand_overs.at[place_of(cell)].submerged == 0; }
#include "inventory/nearby.glsl"

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  load_mask(taking_depth);
  look_from(2 * blocks.at[coarse_slot].at, at_end);
  gather(0, control.ranges.inlets, clearance_reach);

  const bool owned = is_owned(stocks.at[own_place()].role);
  bool wanted = is_in_tank(coarse_walls, own_cell()) && !is_any_within(owned ? keeping_depth : taking_depth) &&
                is_slow_enough(motions.at[own_place()].xyz, control.step.cells_per_speed, owned);
  if (wanted) wanted = is_clear(own_cell(), owned);
  uint marks = wanted ? mark_wanted : 0;
  [[dont_unroll]] for (int side = 0; side < 6 && owned; ++side) {
    const ivec3 other = own_cell() + step_to(side);
    if (is_in_tank(coarse_walls, other) && !is_owned(stocks.at[place_of(other)].role)) marks |= 1U << side;
  }
  hand_overs.at[own_place()].marks = marks;
}
