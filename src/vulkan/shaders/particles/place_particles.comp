// Lists each particle under its block. The order within a block is arbitrary, and nothing depends on it.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Tickets tickets;
  Table table;
  Uints order;
};
#include "grid/table.glsl"

void main() {
  // Spare invocations stay to the end: once some have returned, nothing makes the rest meet again after a branch.
  const bool live = item_index() < control.particle_count;
  Ticket ticket = Ticket(uvec2(0), 0, 0);
  if (live) ticket = tickets.at[item_index()];
  if (live) tickets.at[item_index()].flags = ticket.flags & ~ticket_fresh;
  // As in count_particles, one invocation speaks for all that share its block.
  const bool leads = gl_SubgroupInvocationID == subgroupMin(live ? gl_SubgroupInvocationID : nowhere);
  const bool follows = ticket.key == subgroupMax(leads ? ticket.key : uvec2(0));
  const uint rank = subgroupExclusiveAdd(follows ? 1 : 0);
  const uint followers = subgroupAdd(follows ? 1 : 0);
  uint place = 0;
  if (live && (leads || !follows)) {
    const uint entry = find_key(table, control.capacities.table_mask, ticket.key);
    place = atomicAdd(table.at[entry].cursor, leads ? followers : 1);
  }
  const uint leaders_place = subgroupMax(leads ? place : 0);
  if (live) order.at[follows ? leaders_place + rank : place] = ticket.particle;
}
