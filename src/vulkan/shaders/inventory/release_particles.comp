// Gives each cell its next role, and puts the particles that it releases into vacant places.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Blocks blocks;
  Stocks stocks;
  Vec4s motions;
  CoarseFaceArray faces;
  Floats limits;
  TransferArray transfers;
  HandOvers hand_overs;
  Uints release_starts;
  Uints vacancy_starts;
  Uints vacant;
  Particles particles;
  Tickets tickets;
  Uints impulse_tallies;
  uint words;
};
#include "inventory/accounts.glsl"
#include "inventory/flows.glsl"
#include "inventory/own_release.glsl"
#include "particles/vacancies.glsl"

/// Returns their content.
vec4 release(Release plan) {
  const vec3 velocity = released_velocity(own_cell());
  const mat3 slopes = slopes_at(own_cell());
  const mat3 gradients = control.affine != 0 ? transpose(slopes) : mat3(0);
  const uint first = release_starts.at[group_index()] + hand_overs.at[own_place()].first_released;
  vec3 deviation = vec3(0);
  [[dont_unroll]] for (int k = 0; k < plan.count; ++k) {
    const vec3 place = released_place(own_cell(), hand_overs.at[own_place()].marks, plan, k);
    const vec3 own = velocity + slopes * released_offset(own_cell(), place);
    const ivec3 offset = ivec3(floor(2 * own_cell() + place)) >> 3;
    const vec3 position = min(vec3(2 * own_cell() - offset * block_side) + place, block_side - 1e-6);
    const uint index = find_vacancy(first + k);
    particles.at[index] =
        DeviceParticle(position, released_id(control.released - control.releases + first + k),
                       vec4[3](vec4(gradients[0], own.x), vec4(gradients[1], own.y), vec4(gradients[2], own.z)));
    tickets.at[control.ticket_count - control.releases + first + k] =
        Ticket(pack_key(2 * blocks.at[coarse_slot].at + offset, 0), index, reach_flags(position));
    deviation += own - velocity;
  }
  return vec4(plan.count * velocity + deviation, plan.count);
}

void main() {
  if (!look_at_flows()) return;
  const Release plan = own_release();
  vec4 taken = vec4(0);
  if (plan.count > 0) taken = release(plan);
  stocks.at[own_place()].content -= taken;
  stocks.at[own_place()].role = plan.role;
  if (!is_owned(plan.role)) stocks.at[own_place()].pressure = 0;
  book(-taken, vec3(0));
}
