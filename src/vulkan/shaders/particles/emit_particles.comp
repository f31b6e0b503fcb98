// Birth k takes the k-th vacant place in the particles' memory. The second variant then marks those places as taken.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Births births;
  Uints vacancy_starts;
  Uints vacant;
  Particles particles;
  Tickets tickets;
  uint words;
};
#include "particles/vacancies.glsl"

void main() {
  if (item_index() >= control.step.births) return;
  const uint ticket = control.particle_count + item_index();
  if (variant == take_places) {
    const uint index = tickets.at[ticket].particle;
    atomicAnd(vacant.at[index / 32], ~(1U << index % 32));
    return;
  }
  const Birth birth = births.at[item_index()];
  const uint index = find_vacancy(item_index());
  particles.at[index].position = birth.position;
  particles.at[index].id = birth.id;
  [[unroll]] for (int axis = 0; axis < 3; ++axis)
    particles.at[index].motion[axis] = vec4(0, 0, 0, birth.velocity[axis]);
  tickets.at[ticket] = Ticket(pack_key(birth.block, 0), index, reach_flags(birth.position));
}
