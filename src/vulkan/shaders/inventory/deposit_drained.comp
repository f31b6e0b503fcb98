// Takes each particle that a drain has removed out of the cell where it began the substep.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Uints order;
  Tickets tickets;
  Particles particles;
  HandOvers hand_overs;
};
#include "inventory/coarse.glsl"
#include "inventory/deposits.glsl"

void main() {
  const uint slot = group_slot(0);
  const uint first = blocks.at[slot].first_particle;
  look_above(slot);
  for (uint place = first + thread; place < first + blocks.at[slot].particles; place += group_size) {
    if (tickets.at[place].key.x != 0) continue;
    const DeviceParticle particle = particles.at[order.at[place]];
    deposit(place_of(coarse_cell_of(blocks.at[slot].at, particle.position)), particle_velocity(particle), -1);
  }
}
