// One workgroup turns the blocks' counts into starts, and gives the released particles their tickets' places and ids.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Uints release_starts;
  uint places;
};
#include "grid/group_prefix.glsl"
#include "grid/launches.glsl"

void main() {
  const uint count = control.launches[launch_blocks + 1].count;
  const uint first = min(thread * groups_for(count), count);
  const uint end = min(first + groups_for(count), count);
  uint own = 0;
  for (uint i = first; i < end; ++i) own += release_starts.at[i];
  uint total;
  uint start = group_prefix(own, total);
  for (uint i = first; i < end; ++i) start += atomicExchange(release_starts.at[i], start);
  if (thread > 0) return;

  control.needed_places = control.ticket_count + total;
  if (control.needed_places > places) {
    halt(halt_releases);
    return;
  }
  control.releases = total;
  control.released += total;
  control.ticket_count += total;
  set_launch(launch_particles, groups_for(control.ticket_count), 1);
  set_launch(launch_releases, groups_for(total), 1);
  set_launch(launch_vacancies, min(total, 1), 1);
}
