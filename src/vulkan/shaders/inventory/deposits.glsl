// Particles on their way into or out of a coarse cell. Needs the argument `hand_overs`, and coarse.glsl.
#include "grid/tally.glsl"

void deposit(uint place, vec3 velocity, int count) {
  [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
    add_to_tally(Words(hand_overs), hand_over_words * place + 2 * axis, round(count * velocity[axis] * deposit_scale));
  atomicAdd(hand_overs.at[place].deposited, count);
}

vec3 particle_velocity(DeviceParticle particle) {
  return vec3(particle.motion[0].w, particle.motion[1].w, particle.motion[2].w);
}
