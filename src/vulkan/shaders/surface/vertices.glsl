// The surface while it is being shaped. Needs the arguments `vertices`, `quads` and `positions`.

/// A vertex's position from another corner than its own.
vec3 position_from(ivec3 corner, uint vertex) {
  return vec3(vertices.at[vertex].corner - corner) + positions.at[vertex];
}

/// The part of a move that keeps a vertex on its walls and its solid.
vec3 allowed_part(uint vertex, vec3 move) {
  const vec3 open = 1 - abs(vertices.at[vertex].wall);
  const vec3 normal = direction_of(vertices.at[vertex].solid_normal * open);
  return move * open - dot(move, normal) * normal;
}

/// From corner `first` of a quad to the opposite one.
vec3 diagonal_of(uint quad, int first) {
  const uint from = quads.at[quad].corners[first];
  return position_from(vertices.at[from].corner, quads.at[quad].corners[first + 2]) - positions.at[from];
}

/// As `cpu::QuadMesh::normal`.
vec3 normal_of(uint vertex) {
  vec3 sum = vec3(0);
  for (uint i = 0; i < vertices.at[vertex].quad_count; ++i) {
    const uint quad = vertices.at[vertex].quads[i];
    if (quads.at[quad].faces_air == vertices.at[vertex].touches_air)
      sum += cross(diagonal_of(quad, 0), diagonal_of(quad, 1));
  }
  return direction_of(sum);
}
