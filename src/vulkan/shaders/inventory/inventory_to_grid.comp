// Each fine cell adds what the eight coarse cells around it hold.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Vec4s motions;
  Vec3s weight;
  Vec3s velocity;
  Floats density;
};
#include "inventory/coarse.glsl"
#include "inventory/motions.glsl"

void main() {
  const uint slot = group_slot(0);
  if (slot == 0) return;
  const ivec3 fine = look_above(slot) + own_cell();
  const Blend lattice = lattice_blend(coarse_walls, fine);
  const Blend centre = centre_blend();
  const Blend face = face_blend(fine);
  vec4 fills = vec4(0);
  vec3 velocities = vec3(0);
  [[dont_unroll]] for (int i = 0; i < 8; ++i) {
    const bvec3 is_other = bvec3(cube_corner(i));
    const vec4 motion = motion_near((fine >> 1) + cube_corner(i) * (2 * (fine & 1) - 1));
    const vec3 seeds = mix(lattice.own, lattice.other, is_other);
    const vec3 along = mix(face.own, face.other, is_other);
    fills += motion.w * vec4(along * areas_of(seeds), seeds.x * seeds.y * seeds.z);
    velocities += motion.xyz * along * areas_of(mix(centre.own, centre.other, is_other));
  }
  if (fills == vec4(0)) return;
  const uint here = own_index(slot);
  const vec3 total = weight.at[here] += particles_per_cell * fills.xyz;
  velocity.at[here] += particles_per_cell * fills.xyz / (total + 1e-30) * (velocities - velocity.at[here]);
  density.at[here] += fills.w;
}
