// How the surface passes through the cube of eight nodes from `lowest` on. Needs the argument `cases`, and nodes.glsl.

uint wet_corners(uint slot, ivec3 lowest) {
  uint bits = 0;
  [[dont_unroll]] for (int i = 0; i < 8; ++i)
    bits |= is_wet(slot, lowest + cube_corner(i)) ? 1U << i : 0;
  return bits;
}

/// As `CubeCase::pinched_face` explains.
uint choose_case(uint slot, ivec3 lowest, uint wet) {
  const int face = cases.at[wet].pinched_face;
  if (face < 0) return wet;
  return cases.at[wet_corners(slot, lowest + step_to(face))].pinched_face < 0 ? wet : wet ^ 0xFF;
}

int wet_end(int edge, uint wet) { return (wet >> edge_start(edge) & 1) != 0 ? edge_start(edge) : edge_end(edge); }
