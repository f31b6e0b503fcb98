// Adds to a body's volume the cone from its apex to a quad, as a cubic in how far the corners move.
#version 460
#include "common.glsl"

ARGUMENTS {
  MeshVertices vertices;
  MeshQuads quads;
  Vec3s positions;
  Vec3s directions;
  MeshBodies bodies;
  uint quad_count;
};
#include "grid/tally.glsl"
#include "surface/vertices.glsl"

void main() {
  const uint quad = item_index();
  if (quad >= quad_count) return;
  const uint body = vertices.at[quads.at[quad].corners[0]].body;
  vec3 centre = vec3(0);
  vec3 by[4];
  [[unroll]] for (int i = 0; i < 4; ++i) {
    centre += position_from(bodies.at[body].apex, quads.at[quad].corners[i]);
    by[i] = directions.at[quads.at[quad].corners[i]];
  }
  // The mean over the quad's two triangulations is its centre times its area vector, over 3.
  const vec3 drift = by[0] + by[1] + by[2] + by[3];
  const vec3 area = cross(diagonal_of(quad, 0), diagonal_of(quad, 1));
  const vec3 growth = cross(by[2] - by[0], diagonal_of(quad, 1)) + cross(diagonal_of(quad, 0), by[3] - by[1]);
  const vec3 bend = cross(by[2] - by[0], by[3] - by[1]);
  vec4 cone = vec4(dot(centre, area), dot(centre, growth) + dot(drift, area), dot(centre, bend) + dot(drift, growth),
                   dot(drift, bend)) /
              24;
  if (subgroupAllEqual(body)) {
    cone = subgroupAdd(cone);
    if (!subgroupElect()) return;
  }
  [[unroll]] for (int i = 0; i < 4; ++i)
    add_to_tally(Words(bodies), body_words * body + 2 * i, round(cone[i] * tallies_per_cell));
}
