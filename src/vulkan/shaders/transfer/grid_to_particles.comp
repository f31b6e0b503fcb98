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
  Samples solid_samples;
  Table solid_table;
  Uints solid_list;
  Particles particles;
  Tickets tickets;
};
#include "grid/grid.glsl"
#include "grid/launches.glsl"
#include "grid/table.glsl"
#include "boundary/request.glsl"
#include "boundary/walls.glsl"
#include "boundary/solids.glsl"
#include "boundary/collide.glsl"
#include "transfer/stencil.glsl"

const bool has_solids = variant == with_solids;

/// On each face: the velocity to carry, which is the new one less `flip_ratio` times the old; and the motion in cells.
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

/// For each of a tile's two values, its gradient and then itself.
mat2x4 interpolate(Stencil stencil, int axis) {
  const vec3 f = stencil.fraction;
  vec2 value[4];
  vec2 slope[4];
  [[unroll]] for (int row = 0; row < 4; ++row) {
    const vec2 first = tiles[axis][stencil.corner + corner_offset(2 * row)];
    slope[row] = tiles[axis][stencil.corner + corner_offset(2 * row + 1)] - first;
    value[row] = first + f.x * slope[row];
  }
  const vec2 lower = value[0] + f.y * (value[1] - value[0]);
  const vec2 upper = value[2] + f.y * (value[3] - value[2]);
  return transpose(mat4x2(mix(mix(slope[0], slope[1], f.y), mix(slope[2], slope[3], f.y), f.z),
                          mix(value[1] - value[0], value[3] - value[2], f.z), upper - lower,
                          lower + f.z * (upper - lower)));
}

/// Updates the particle's velocity, and returns the second-order step m + ½ (∇m) m, with its second term capped.
vec3 sample_grid(Walls walls, inout DeviceParticle particle) {
  vec3 motion;
  mat3 gradients;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    const mat2x4 found = interpolate(locate(walls, particle.position, axis), axis);
    particle.motion[axis] =
        control.affine != 0 ? found[0] : vec4(0, 0, 0, control.flip_ratio * particle.motion[axis].w + found[0].w);
    gradients[axis] = found[1].xyz;
    motion[axis] = found[1].w;
  }
  const float cap = largest(abs(motion));
  return motion + 0.5 * clamp(motion * gradients, -cap, cap);
}

/// Returns where the step ends.
vec3 meet_walls(Walls walls, vec3 position, vec3 move, inout vec3 speed) {
  if (control.tank.no_slip != 0) {
    const vec3 kept = min(min(position - walls.low, walls.high - position) / no_slip_layer, 1);
    move *= kept.yzx * kept.zxy;
    speed *= kept.yzx * kept.zxy;
  }
  // A step that is not finite is not taken. Its velocity then shows up in the statistics and ends the run.
  const vec3 wanted = position + mix(vec3(0), move, bvec3(is_finite(move.x), is_finite(move.y), is_finite(move.z)));
  const vec3 allowed = confine(walls, wanted);
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    if (is_finite(speed[axis]) && (wanted[axis] - allowed[axis]) * speed[axis] > 0) speed[axis] = 0;
  }
  return allowed;
}

void main() {
  const uint slot = group_slot(0);
  const uint count = blocks.at[slot].particles;
  if (count == 0) return;
  const ivec3 home = blocks.at[slot].at;
  const Walls walls = walls_of(home);
  for (uint i = thread; i < tile_cells; i += group_size) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      tiles[axis][i] = load_face(slot, walls, tile_cell(i), axis);
  }
  barrier();

  const SolidBlock solid = has_solids ? solid_block(home) : SolidBlock(nowhere, endless);
  const uint first = blocks.at[slot].first_particle;
  for (uint place = first + thread; place < first + count; place += group_size) {
    // After a halt this kernel runs again, for the particles that could not finish.
    if (has_solids && (tickets.at[place].flags & ticket_fresh) != 0) continue;
    const uint index = order.at[place];
    DeviceParticle particle = particles.at[index];
    const vec3 move = sample_grid(walls, particle);
    vec3 speed = vec3(particle.motion[0].w, particle.motion[1].w, particle.motion[2].w);
    vec3 end = meet_walls(walls, particle.position, move, speed);
    solids_missed = false;
    if (has_solids) end = collide(home, solid, particle.position, end, speed);
    if (solids_missed) {
      request_solids(missed_block, halt_solid_pool_on_path);
      halt(halt_unsampled);
      continue;
    }
    // Rounding can put a particle on the far side of its block, or in a large domain on the wall.
    const ivec3 block = clamp(home + (ivec3(floor(end)) >> 3), ivec3(0), (control.tank.cells - 1) >> 3);
    particle.position = clamp(end - vec3((block - home) * block_side), 0, block_side - 1e-6);
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
      particle.motion[axis].w = speed[axis];
    particles.at[index] = particle;
    tickets.at[place] = Ticket(pack_key(block, 0), index, reach_flags(particle.position) | ticket_fresh);
  }
}
