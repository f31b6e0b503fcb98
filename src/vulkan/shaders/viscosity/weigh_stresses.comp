// As `cpu::StressField::weigh`. It also makes the first guess.
#version 460
#include "common.glsl"
#include "viscosity/records.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Shapes shapes;
  Cuts cuts;
  Floats surface_distance;
  Vec3s weight;
  Floats wet_fraction;
  Vec3s velocity;
  Vec3s new_velocity;
  StressCells weights;
  Grips grips;
  Vec3s viscous_velocity;
  Vec3s direction;
  Vec4s matrices[3];
};
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "boundary/shapes.glsl"
#include "boundary/gather.glsl"

uint slot;
shared float masses[3][tile_cells];
shared float distances[tile_cells];

float mass_at(ivec3 cell, int axis) { return masses[axis][tile_index(cell)]; }
float distance_at(ivec3 cell) { return distances[tile_index(cell)]; }
uint sight_of(ivec3 cell) { return has_thin_walls ? cuts.at[near(slot, cell)].sight : 0; }
#include "solver/shared/sources.h"
#include "solver/shared/stresses.h"

void load_tiles() {
  for (uint i = thread; i < tile_cells; i += group_size) {
    const ivec3 cell = tile_cell(i);
    const uint at = near(slot, cell);
    const vec3 mass =
        face_masses(weight.at[at], Vec3s(wet_fraction).at[at], home_cell + cell, control.tank.cells, sight_of(cell));
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      masses[axis][i] = mass[axis];
    distances[i] = surface_distance.at[at];
  }
  barrier();
}

StressWeights weigh() {
  const int inlets = (variant & with_inlets) != 0 ? control.ranges.inlets : 0;
  StressWeights found =
      weigh_stresses(own_cell(), hold_on(own_cell(), control.ranges.force_fields, inlets), control.body_count > 0);
  CellCut cut = uncut_cell(home_walls, own_cell(), ivec3(0));
  if (has_solids) cut = cuts.at[own_index(slot)];
  if ((found.mass == vec3(0) && found.bulk == 0) || (cut.owner < 0 && !is_gripped_by_wall(own_cell()))) return found;
  const mat2x3 wet = faces_around(wet_fraction, slot);
  grip_boundaries(own_cell(), cut, wet[0], wet[1], control.ranges.solids, control.tank.no_slip != 0, found);
  return found;
}

void main() {
  slot = group_slot(0);
  if (slot == 0) return;
  look_from(blocks.at[slot].at, at_start);
  if (has_solids) gather(0, control.ranges.solids, solid_reach);
  load_tiles();

  const uint here = own_index(slot);
  const float viscosity = control.step.viscosity;
  const StressWeights found = weigh();
  StressCell cell = StressCell(momentum_of(found, viscosity, new_velocity.at[here]), diagonal_of(found, viscosity),
                               viscosity * found.stretch, viscosity * found.shear, viscosity * found.bulk, 0);
  [[unroll]] for (int g = 0; g < 2; ++g) {
    Grip grip = found.grips[g];
    grip.springs *= viscosity;
    if (!holds_anything(grip)) continue;
    cell.grips |= 1U << g;
    grips.at[2 * here + g] = grip;
  }
  weights.at[here] = cell;
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    matrices[axis].at[here] = laplacian_row(own_cell(), axis, found, viscosity);
  viscous_velocity.at[here] = first_guess(found, velocity.at[here], new_velocity.at[here]);
  direction.at[here] = vec3(0);
}
