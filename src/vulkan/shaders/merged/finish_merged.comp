// Subtracts the solution's gradient between merged cells. After the pressure solve, it also keeps the pressure of all
// owned cells, and adds what the merged ones give to the domain.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  MergedRows merged_rows;
  Uvec2s solutions;
  Uints labels;
  SealedRegions regions;
  Floats pressure;
  Stocks stocks;
  CoarseFaceArray faces;
  Uints impulse_tallies;
};
#include "inventory/coarse.glsl"
#include "inventory/stocks.glsl"
#include "pressure/impulses.glsl"
#include "pressure/wide.glsl"

Wide solution_at(uint cell) { return from_bits(solutions.at[copy_of(cell, control.solve.parity)]); }

void subtract_gradient(uint here, int axis) {
  const MergedRow row = merged_rows.at[own_place()];
  if ((row.kinds >> 2 * axis & 1) != 0 || row.couplings[2 * axis] == 0) return;
  const Wide change = times(subtract(solution_at(here), solution_at(beside(coarse_slot, own_cell(), 2 * axis))),
                            row.couplings[2 * axis]);
  if (form == density_solve) {
    const float most = control.step.max_shift * faces.at[own_place()].area[axis];
    faces.at[own_place()].drift[axis] = clamp(-narrow(change), -most, most);
    return;
  }
  faces.at[own_place()].flow[axis] = narrow(subtract(widen(faces.at[own_place()].flow[axis]), change));
  faces.at[own_place()].change[axis] -= narrow(change);
}

float mean_pressure() {
  float mean = 0;
  [[dont_unroll]] for (int i = 0; i < 8; ++i)
    mean += share_of_mean(coarse_walls, own_cell(), i) * pressure.at[fine_index(2 * own_cell() + cube_corner(i))];
  return mean;
}

void main() {
  look_at(group_slot(1));
  if (coarse_slot == 0) return;
  const uint here = own_index(coarse_slot);
  const uint role = stocks.at[own_place()].role;
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    subtract_gradient(here, axis);
  if (form == density_solve) return;

  Wrench impulse = Wrench(vec3(0), vec3(0));
  if (is_merged(role)) {
    const uint region = labels.at[here];
    const float solved = narrow(solution_at(here)) - (region == 0 ? 0 : from_ordered_bits(regions.at[region].least));
    stocks.at[own_place()].pressure = solved / control.step.cells_per_speed;
    impulse = wall_impulse(own_cell(), vec3(2 * block_side * blocks.at[coarse_slot].at), solved, control.step.kick);
  } else if (is_owned(role)) {
    stocks.at[own_place()].pressure = mean_pressure();
  }
  impulse = Wrench(subgroupAdd(impulse.linear), subgroupAdd(impulse.angular));
  if (subgroupElect()) add_impulse(control.ranges.solids, impulse.linear, impulse.angular);
}
