// Gives the faces between merged cells a velocity, and the forces.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Shapes shapes;
  Stocks stocks;
  Vec4s motions;
  CoarseFaceArray faces;
};
#include "inventory/coarse.glsl"
#include "inventory/motions.glsl"
#include "inventory/stocks.glsl"
#include "boundary/shapes.glsl"
#include "boundary/gather.glsl"
#include "solver/shared/sources.h"

const bool has_force_fields = (variant & with_force_fields) != 0;

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  if (has_force_fields) {
    look_from(2 * blocks.at[coarse_slot].at, at_start);
    gather(control.ranges.drains, control.ranges.force_fields, clearance_reach);
  }
  if (!is_merged(stocks.at[own_place()].role)) return;
  CoarseFaces own = CoarseFaces(vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0));
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
    if (merged_coupling(own_cell(), axis) == 0) continue;
    vec3 change = control.step.kick;
    if (has_force_fields) change += control.step.dt * acceleration_at(lower_centre(own_cell(), axis));
    const vec3 area = lower_area(own_cell(), axis) * vec3(unit(axis));
    own.area += area;
    own.change += area * change;
    own.flow += area * ((motion_near(own_cell()) + motion_near(own_cell() - unit(axis))).xyz / 2 + change);
  }
  faces.at[own_place()] = own;
}
