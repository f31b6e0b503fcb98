// Sizes the launches over the births, and over the tickets, which the births' follow.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  uint places;
};
#include "grid/launches.glsl"

void main() {
  if (thread > 0) return;
  // The host makes room for births, but cannot know what the inventory has released meanwhile.
  control.needed_places = control.particle_count + control.step.births;
  if (control.needed_places > places) {
    halt(halt_births);
    return;
  }
  control.ticket_count = control.needed_places;
  control.unfed_births = control.step.births;
  set_launch(launch_particles, groups_for(control.ticket_count), 1);
  set_launch(launch_births, groups_for(control.step.births), 1);
  set_launch(launch_vacancies, min(control.step.births, 1), 1);
}
