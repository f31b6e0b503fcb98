// A workgroup gives one block's particles the new velocity, moves them and collides them.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints order;
  Floats velocity;
  Floats new_velocity;
  Floats shift;
  Floats surface_distance;
  Shapes shapes;
  Cuts cuts;
  Uints views;
  Particles particles;
  Tickets tickets;
  Uints vacant;
};
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "boundary/shapes.glsl"
#include "boundary/gather.glsl"
#include "boundary/sights.glsl"
#include "solver/shared/collide.h"
#include "transfer/stencil.glsl"

const bool has_drains = (variant & with_drains) != 0;

/// As in `CornerPairs`.
shared vec2 tiles[3][tile_cells];

/// A face on a wall is at rest beside liquid. Beside air it repeats the next face inward, so that spray flies freely
/// up to the wall and away from it.
vec2 load_face(uint slot, Walls walls, ivec3 cell, int axis) {
  const uint own = near(slot, cell);
  uint source = own;
  const bool low = cell[axis] == walls.first_cell[axis];
  if (low || cell[axis] == walls.end_cell[axis]) {
    const uint inward = near(slot, low ? cell + unit(axis) : cell - unit(axis));
    const float inside = surface_distance.at[low ? own : inward];
    // Between walls one cell apart, both faces take the upper one.
    source = inside < 0 || inside == buried ? 0 : !low && control.tank.cells[axis] == 1 ? own : inward;
  }
  const float after = new_velocity.at[3 * source + axis];
  const float before = control.affine != 0 ? 0 : velocity.at[3 * source + axis];
  return vec2(after - control.flip_ratio * before, after * control.step.cells_per_speed + shift.at[3 * own + axis]);
}

vec2 pair_at(int axis, ivec3 face) { return tiles[axis][tile_index(face)]; }
#include "solver/shared/stand_ins.h"

vec3 velocity_of(DeviceParticle particle) {
  return vec3(particle.motion[0].w, particle.motion[1].w, particle.motion[2].w);
}

/// Updates the particle's velocity, and returns its step.
vec3 sample_grid(uint view, inout DeviceParticle particle) {
  StandIns others =
      in_free_flight(velocity_of(particle), control.step.kick, control.step.cells_per_speed, control.flip_ratio);
  if (view != clear_view) others = stand_ins(particle.position, view, others);
  vec3 motion;
  mat3 gradients;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    const Footprint footprint = footprint_on(home_walls, particle.position, axis);
    CornerPairs pairs;
    [[unroll]] for (int corner = 0; corner < 8; ++corner)
      pairs.at[corner] = is_in_view(view, axis, corner) ? tiles[axis][node_of(footprint, corner)] : others.at[axis];
    const vec4 carried = interpolate(pairs, 0, footprint.fraction);
    const vec4 moved = interpolate(pairs, 1, footprint.fraction);
    particle.motion[axis] =
        control.affine != 0 ? carried : vec4(0, 0, 0, control.flip_ratio * particle.motion[axis].w + carried.w);
    gradients[axis] = moved.xyz;
    motion[axis] = moved.w;
  }
  vec3 step = second_order_step(motion, gradients);
  if (view != clear_view) step += drift_apart(particle.position, view, particle.id);
  return step;
}

/// As `cpu::Collider::collide`, with a first look at the clearance of the particle's cell.
bool collide_if_near(uint slot, float margin, vec3 start, inout vec3 end, inout vec3 speed) {
  const int listed = nearby_total;
  const bool was_listed = uses_list;
  const float way = length(end - start);
  if (way > collision_reach) {
    gather_all(0, control.ranges.drains);
    margin = endless;
  }
  const ivec3 cell = ivec3(start);
  const float clearance = has_solids ? cuts.at[slot * group_size + point_index(cell, block_side)].clearance : endless;
  bool stays = true;
  if (nearby_total > 0 && way + length(start - cell - 0.5) + margin >= clearance) stays = collide(start, end, speed);
  nearby_total = listed;
  uses_list = was_listed;
  return stays;
}

/// What a clearance must leave for the nearby shapes' motion and drag. Drains have no part in clearances.
float collision_margin() {
  float margin = slide_lift;
  for (int k = 0; k < nearby_count(); ++k) {
    const int shape = nearby_at(k);
    margin = max(margin, is(shape, shape_drains)
                             ? endless
                             : shapes.at[shape].travel + (is(shape, shape_no_slip) ? no_slip_layer : slide_lift));
  }
  return margin;
}

void main() {
  const uint slot = group_slot(0);
  const uint count = blocks.at[slot].particles;
  if (count == 0) return;
  const ivec3 home = blocks.at[slot].at;
  look_from(home, at_start);
  for (uint i = thread; i < tile_cells; i += group_size) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      tiles[axis][i] = load_face(slot, home_walls, tile_cell(i), axis);
    const uint cell = near(slot, tile_cell(i));
    if (has_thin_walls) sights[i] = cuts.at[cell].sight | wetness_of(surface_distance.at[cell]);
  }
  barrier();
  if (has_solids || has_drains) gather(0, control.ranges.drains, collision_reach);
  const float margin = collision_margin();

  const uint first = blocks.at[slot].first_particle;
  for (uint place = first + thread; place < first + count; place += group_size) {
    const uint index = order.at[place];
    DeviceParticle particle = particles.at[index];
    const vec3 move = sample_grid(has_thin_walls ? views.at[place] : clear_view, particle);
    vec3 speed = velocity_of(particle);
    vec3 end = meet_walls(home_walls, control.tank.no_slip != 0, particle.position, move, speed);
    if ((has_solids || has_drains) && !collide_if_near(slot, margin, particle.position, end, speed)) {
      atomicOr(vacant.at[index / 32], 1U << index % 32);
      atomicAdd(control.drained, 1);
      // For the passive inventory.
      particles.at[index] = particle;
      tickets.at[place] = Ticket(uvec2(0), 0, 0);
      continue;
    }
    // Rounding can put a particle on the far side of its block, or in a large domain on the wall.
    const ivec3 block = clamp(home + (ivec3(floor(end)) >> 3), ivec3(0), (control.tank.cells - 1) >> 3);
    particle.position = clamp(end - vec3((block - home) * block_side), 0, block_side - 1e-6);
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      particle.motion[axis].w = speed[axis];
    particles.at[index] = particle;
    tickets.at[place] = Ticket(pack_key(block, 0), index, reach_flags(particle.position));
  }
  if (has_solids || has_drains) require_whole_loops();
}
