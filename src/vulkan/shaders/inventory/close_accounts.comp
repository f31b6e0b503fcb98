// Moves what has been booked to where the host reads it.
#version 460
#include "common.glsl"

ARGUMENTS {
  Control control;
  Uints impulse_tallies;
};
#include "inventory/accounts.glsl"

uint take_word(uint word) { return atomicExchange(impulse_tallies.at[word], 0); }

void main() {
  if (thread > 0) return;
  const Wrench sums = take_impulse(0);
  const Tally volume = Tally(take_word(volume_account), take_word(volume_account + 1));
  if (form == of_gains) {
    control.inventory.gained = sums.linear;
    control.inventory.limited_donors = take_word(limited_account);
  } else if (form == of_totals) {
    control.inventory.momentum = sums.linear;
    control.inventory.volume = volume;
    control.inventory.stir = sums.angular.x;
    control.inventory.squared_speeds = sums.angular.y;
    control.inventory.peak_fill = uintBitsToFloat(take_word(fill_account));
    control.inventory.max_squared_speed = uintBitsToFloat(take_word(speed_account));
  } else {
    control.inventory.exchanged[form] = sums.linear;
    control.inventory.exchanged_volume[form] = volume;
    if (form == of_second_exchange) control.unfed_births = 0;
  }
}
