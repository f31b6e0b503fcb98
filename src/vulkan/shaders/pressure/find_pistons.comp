// Marks the sealed regions that bear a piston, as `cpu::Pistons`. Meanwhile a body's search holds its response to their
// constant pressure, and as the first number of its impulse, its `yield_of`.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Shapes shapes;
  Cuts cuts;
  Floats inverse;
  Floats wet_fraction;
  Uints labels;
  Floats rhs;
  Mobilities mobilities;
  Uints impulse_tallies;
  BodySearches searches;
  SealedRegions regions;
};
#include "grid/grid.glsl"
#include "boundary/walls.glsl"
#include "boundary/shapes.glsl"
#include "pressure/contacts.glsl"
#include "pressure/impulses.glsl"
#include "solver/shared/pistons.h"

/// Of `SealedRegion::inflow`.
const uint inflow_word = 4;

uint rim_entry(uint body) { return control.ranges.solids + 1 + body; }

vec3 rim_of(uint slot, int body) {
  vec3 rim = vec3(0);
  [[dont_unroll]] for (int which = 0; which < most_contacts; ++which) {
    vec3 arm;
    const Contact contact = own_contact(slot, which, arm);
    if (contact.owner == control.ranges.solids) {
      rim += contact.area;
    } else if (contact.owner >= 0 && body_of(contact.owner) != body) {
      rim += rim_area(contact.area, distance_to(contact.owner, vec3(own_cell()) + 0.5).xyz);
    }
  }
  return rim;
}

void main() {
  if (form == judge_bodies) {
    for (uint body = thread; body < control.body_count; body += group_size) {
      const Wrench push = take_impulse(body);
      searches.at[body].impulse.linear.x = yield_of(mobilities.at[body], push, take_impulse(rim_entry(body)).linear);
      searches.at[body].response = respond(mobilities.at[body], push);
    }
    return;
  }
  const uint slot = form == sum_inflow ? solved_slot() : group_slot(0);
  if (slot == 0) return;
  const uint region = labels.at[own_index(slot)];
  if (form == sum_inflow) {
    if (region == 0 || regions.at[region].share <= 0) return;
    float inflow = rhs.at[own_index(slot)];
    if (subgroupAllEqual(region)) {
      inflow = subgroupAdd(inflow);
      if (!subgroupElect()) return;
    }
    add_to_tally(Words(regions), words_a_region * region + inflow_word, round(inflow * piston_steps));
    return;
  }
  look_from(blocks.at[slot].at, at_start);
  const int end = subgroupAny(region != 0 && is_by_solid(slot)) ? most_contacts - 1 : 0;
  [[dont_unroll]] for (int which = 0; which < end; ++which) {
    vec3 arm;
    const Contact contact = own_contact(slot, which, arm);
    const int body = region == 0 ? -1 : body_of(contact.owner);
    const Wrench area = wrench_of(contact.area, arm);
    if (form == sum_pushes) {
      add_all(uint(body), area);
      add_all(body < 0 ? nowhere : rim_entry(body), Wrench(rim_of(slot, body), vec3(0)));
    } else if (body >= 0 && searches.at[body].impulse.linear.x > 0) {
      const float yield = searches.at[body].impulse.linear.x;
      atomicAdd(regions.at[region].share, int(round(work_of(area, searches.at[body].response) / yield * piston_steps)));
      atomicMax(regions.at[region].yield, floatBitsToUint(yield));
    }
  }
}
