// One variant lists the particles in each cell that is to absorb. In the other, each finds its rank in that
// list, which does not depend on the list's order, and is absorbed if the cell has room for that many.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Table table;
  Particles particles;
  Stocks stocks;
  Tickets tickets;
  Uints links;
  HandOvers hand_overs;
  Uints vacant;
};
#include "inventory/coarse.glsl"
#include "inventory/deposits.glsl"
#include "inventory/find_block.glsl"

/// Of the particle at this index, among those that are listed from `link` on, counting no further than `most`.
int rank_of(uint index, uint link, Stock stock, int most) {
  const uint id = particles.at[index].id;
  const float own = absorption_rank(stock, particles.at[index].position, id);
  int rank = 0;
  for (; link != 0 && rank < most; link = links.at[link - 1]) {
    const uint other = tickets.at[link - 1].particle;
    const float theirs = absorption_rank(stock, particles.at[other].position, particles.at[other].id);
    if (other != index && (theirs < own || (theirs == own && particles.at[other].id < id))) ++rank;
  }
  return rank;
}

void main() {
  if (item_index() >= control.ticket_count) return;
  const Ticket ticket = tickets.at[item_index()];
  if (ticket.key.x == 0 || !look_over(key_block(ticket.key))) return;
  const ivec3 cell = coarse_cell_of(key_block(ticket.key), particles.at[ticket.particle].position);
  const uint place = place_of(cell);
  const bool owned = is_owned(stocks.at[place].role);
  if ((form & in_new_cells) != 0 ? owned || (hand_overs.at[place].marks & mark_wanted) == 0 : !owned) return;
  if ((form & ~in_new_cells) == list_particles) {
    links.at[item_index()] = atomicExchange(hand_overs.at[place].first_listed, item_index() + 1);
    atomicAdd(hand_overs.at[place].listed, 1);
    return;
  }
  const Stock stock = stocks.at[place];
  const int listed = hand_overs.at[place].listed;
  const int count = count_absorbed(coarse_walls, cell, stock, listed, hand_overs.at[place].spill);
  if (count < listed && rank_of(ticket.particle, hand_overs.at[place].first_listed, stock, count) >= count) return;
  deposit(place, particle_velocity(particles.at[ticket.particle]), 1);
  tickets.at[item_index()].key = uvec2(0);
  atomicOr(vacant.at[ticket.particle / 32], 1U << ticket.particle % 32);
}
