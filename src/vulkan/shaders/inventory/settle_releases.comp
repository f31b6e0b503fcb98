// Marks the released particles' places as taken.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Tickets tickets;
  Uints vacant;
};

void main() {
  if (item_index() >= control.releases) return;
  const uint index = tickets.at[control.ticket_count - 1 - item_index()].particle;
  atomicAnd(vacant.at[index / 32], ~(1U << index % 32));
}
