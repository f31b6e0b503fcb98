// Where particles stand on the grid's lattices. Both transfers use it, which is what makes them conserve momentum.
// Needs walls.glsl.

/// Lattices 0 to 2 are the faces across that axis, and this one is the cell centres.
const int centre_lattice = 3;

/// A block's sums: for each face lattice a tile of weights and one of momenta, and then one of density.
uint sums_start(uint slot, int lattice) { return (7 * slot + 2 * lattice) * tile_cells; }

struct Stencil {
  /// The tile index of the lowest of a particle's eight corners.
  uint corner;
  vec3 fraction;
};

uint corner_offset(int corner) { return point_index(cube_corner(corner), tile_side); }

Stencil locate(Walls walls, vec3 position, int lattice) {
  // A cut last cell is stretched, so that its upper face stands on the wall.
  const vec3 stretched = position + 1 + max(position - walls.last_face, 0) * (1 / control.tank.last_width - 1);
  const vec3 on_faces = clamp(stretched, 1, block_side + 1 - 1e-6);
  // Stopping at the outermost cell centres mirrors the liquid in the walls.
  const vec3 first_centre = walls.low + 0.5;
  const vec3 last_centre = max(first_centre, walls.last_face + 0.5 - 10 * least_weight);
  const vec3 on_centres = min(max(position, max(first_centre, 0)), min(last_centre, block_side)) + 0.5;
  const vec3 in_tile = mix(on_centres, on_faces, bvec3(unit(lattice)));
  const vec3 node = floor(in_tile);
  return Stencil(point_index(ivec3(node), tile_side), max(in_tile - node, least_weight));
}
