// Gives the particles whose ids are listed, in rising order, a new place and ticket.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Births moves;
  Particles particles;
  Tickets tickets;
  uint count;
};

void main() {
  if (item_index() >= control.ticket_count || tickets.at[item_index()].key.x == 0) return;
  const uint index = tickets.at[item_index()].particle;
  const uint id = particles.at[index].id;
  uint found = 0;
  for (uint stride = 1U << findMSB(count); stride > 0; stride /= 2) {
    if (found + stride < count && moves.at[found + stride].id <= id) found += stride;
  }
  const Birth move = moves.at[found];
  if (move.id != id) return;
  particles.at[index].position = move.position;
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    particles.at[index].motion[axis] = vec4(0, 0, 0, move.velocity[axis]);
  tickets.at[item_index()] = Ticket(pack_key(move.block, 0), index, reach_flags(move.position));
}
