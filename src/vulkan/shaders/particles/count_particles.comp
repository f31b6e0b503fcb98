// Adds the blocks that hold particles, with their counts and how far those particles reach.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Tickets tickets;
  Table table;
  Buckets buckets;
};
#include "particles/buckets.glsl"

void main() {
  if (item_index() >= control.ticket_count || tickets.at[item_index()].key.x == 0) return;
  const Ticket ticket = tickets.at[item_index()];
  // Tickets are in the order of the last substep, so neighbours mostly share a block. One speaks for them all.
  const uint first_lane = subgroupMin(gl_SubgroupInvocationID);
  const bool leads = gl_SubgroupInvocationID == first_lane;
  const bool follows = ticket.key == subgroupMax(leads ? ticket.key : uvec2(0));
  const uint followers = subgroupAdd(follows ? 1 : 0);
  const uint their_flags = subgroupOr(follows ? ticket.flags : 0);
  if (follows && !leads) return;
  const uint entry = add_block(key_block(ticket.key), 0);
  if (entry == nowhere) return;
  atomicAdd(table.at[entry].particles, leads ? followers : 1);
  atomicOr(table.at[entry].reach, leads ? their_flags : ticket.flags);
}
