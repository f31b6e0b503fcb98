// Needs the argument `motions`, and coarse.glsl.

/// Mirrored in the walls.
vec4 motion_near(ivec3 cell) {
  const ivec3 holder = nearest_holder(coarse_walls, cell);
  return motions.at[place_of(holder)] * vec4(mirror_signs(cell, holder), 1);
}
