// Needs the argument `hand_overs`, and flows.glsl.

Release own_release() {
  return plan_release(own_cell(), hand_overs.at[own_place()].marks, hand_overs.at[own_place()].strays);
}
