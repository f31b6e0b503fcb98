// Needs the arguments `weight` and `velocity`, and grid.glsl.

/// The particles' mean velocity around a position from the corner of block `slot`, or zero if there are none.
vec3 read_velocity(uint slot, vec3 position) {
  vec3 found;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) {
    const vec3 on_lattice = position - 0.5 * vec3(1 - unit(axis));
    const vec3 base = floor(on_lattice);
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int i = 0; i < 8; ++i) {
      const uint face = 3 * near(slot, ivec3(base) + cube_corner(i)) + axis;
      if (weight.at[face] > 0) sum += corner_weight(cube_corner(i), on_lattice - base) * vec2(velocity.at[face], 1);
    }
    found[axis] = sum.y > 0 ? sum.x / sum.y : 0;
  }
  return found;
}
