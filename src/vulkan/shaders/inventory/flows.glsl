// As `cpu::FlowView`. Needs the arguments `stocks`, `motions`, `faces`, `limits` and `transfers`.
#include "inventory/coarse.glsl"
#include "inventory/motions.glsl"
#include "inventory/stocks.glsl"

const bool is_passive = (variant & with_band) == 0;
float cells_per_speed;
bool has_no_slip;

/// Looks at this workgroup's block, and returns whether there is one.
bool look_at_flows() {
  cells_per_speed = control.step.cells_per_speed;
  has_no_slip = control.tank.no_slip != 0;
  look_at(group_slot(1));
  return coarse_slot != 0;
}

CoarseFaces faces_at(ivec3 cell) { return faces.at[place_of(cell)]; }
float limit_at(ivec3 cell) { return limits.at[place_of(cell)]; }
vec4 transfer_at(ivec3 cell, int axis) { return transfers.at[place_of(cell)].across[axis]; }
vec3 velocity_near(ivec3 cell) { return motion_near(cell).xyz; }

#include "solver/shared/transport.h"
#include "solver/shared/release.h"
