// The constants and pointwise formulas that define the method. This file compiles as both C++ and GLSL, so the back
// ends cannot drift apart in them. Lengths are in cells.

inline constexpr float endless = 1e30F;

// Particles and transfers

inline constexpr float particles_per_cell = 8;

/// A particle wets the cells whose centres are within one cell of it, and those need the cells across their faces.
inline constexpr float particle_reach = 1.5F;

/// Every corner of a particle's stencil gets at least this weight along each axis, so that each face that a particle
/// reads is one that it has written.
inline constexpr float least_weight = 1e-6F;

/// In extending the velocity, a face's weight falls by this for each axis along which it is offset, so the nearest
/// wet faces decide.
inline constexpr float extension_falloff = 1.0F / 16;

// The free surface

/// The liquid's surface is where the fill (1 at rest, 0 in air) passes this.
inline constexpr float surface_fill = 0.5F;

/// The surface distance of a cell so deep in a solid that no particle can tell whether it is wet. Its faces are
/// closed: as air, it would be a drain hole under water.
inline constexpr float buried = 1e3F;

/// A cell is buried if it and the neighbours that it borrows from can hold less than this, in cells of liquid.
inline constexpr float least_support = 0.04F;

/// A cell is under water if its neighbours have room for this many cells, and are this full. No level surface gives a
/// dry cell such neighbours.
inline constexpr float least_enclosure = 3.5F;
inline constexpr float enclosing_fill = 0.75F;

/// The fill of an open cell when a level surface stands −1, −½, 0, ½ and 1 cells above its centre.
inline constexpr int fill_levels = 5;
inline constexpr float level_fills[fill_levels] = {0, 0.125F, 0.5F, 0.875F, 1};

/// Beside a solid, a cell's fill is at most `wet_gain` times the share of its capacity that it holds, so that a stray
/// particle does not flood it. Its lack is at most `dry_gain` times what it misses, so that no air opens under a
/// submerged overhang.
inline constexpr float wet_gain = 20;
inline constexpr float dry_gain = 1.6F;

/// The ghost-fluid surface is kept this far from a liquid cell's centre. The limit is on the cell and not on each
/// face's fraction: where a level passes through cell centres, faces that disagree on it would stir still water.
inline constexpr float least_depth = 2e-4F;

// Walls and solids

/// A point this near to a solid counts as inside it, so that a face that lies on the grid closes the grid's faces
/// whichever way it is rounded.
inline constexpr float solid_skin = 1e-3F;

/// Seeds whose weight can reach cell i are 2i + `first_seed_offset` and the three after it.
inline constexpr int first_seed_offset = -1;

/// From a cube's centre to its corner, in sides.
inline constexpr float half_diagonal = 0.8661F;
/// A solid further than this from a block has no say in its cells.
inline constexpr float solid_reach = 3;
/// A cell's owner is at most this far from its centre.
inline constexpr float owner_reach = 1.9F;
/// The seeds that reach a cell, and the half cells around them, end this far from its centre.
inline constexpr float seed_reach = 1.6F;
/// A cell's own seeds, with the half cells around them, are this near to its centre.
inline constexpr float seed_spread = 0.75F;
/// A block's faces are cut with a sample every half cell, and its cells are weighed with the seeds that reach them.
inline constexpr int node_side = 17;
inline constexpr int seed_side = 18;
/// Particles read faces up to this deep in a solid.
inline constexpr float closed_face_depth = 1.75F;

/// A face less open than this is closed, and one less closed is open.
inline constexpr float least_open_fraction = 0.01F;

/// The share of a triangle where a linear function with these corner values is positive.
inline float positive_fraction(float a, float b, float c) {
  const float low = min(a, min(b, c));
  const float high = max(a, max(b, c));
  const float middle = max(min(a, b), min(max(a, b), c));
  if (high <= 0) return 0;
  if (low > 0) return 1;
  if (middle <= 0) return high * high / ((high - low) * (high - middle));
  return 1 - low * low / ((high - low) * (middle - low));
}

/// Particles stay this far inside the walls.
inline constexpr float wall_margin = 0.01F;
/// The furthest that a particle can be from its block's corner, along an axis.
inline constexpr float last_position = 8 - 1e-6F;
/// On a no-slip boundary, velocity along it falls to zero over this distance.
inline constexpr float no_slip_layer = 0.5F;
/// A particle's path is tested at least this often: half the spacing of the distance samples.
inline constexpr float shortest_stride = 0.25F;
/// No path ends nearer to a solid than this, so rounding cannot carry a particle through a sheet.
inline constexpr float contact_margin = 0.004F;
/// A sliding particle is lifted this far off the solid, so that it does not hit it again at once.
inline constexpr float slide_lift = 0.01F;
/// Cells that a particle beside a thin wall may drift along an axis in a substep, for each step of crowding.
inline constexpr float crowding_drift = 0.15F;
/// A drain on a wall or a solid acts at least this far from it, or it could not empty a cell for liquid to flow into.
inline constexpr float least_drain_depth = 0.8F;
/// The grid takes a gap this narrow beside a moving solid for closed. It would hold too few particles to count as
/// liquid, and as air it would suck in jets.
inline constexpr float closed_gap = 0.2F;
/// A point in one counts as this deep in the solid, which leaves nothing of a seed's half cell.
inline constexpr float gap_depth = 0.25F;
/// Enough for a corner of three faces, or for a fast slide through a bowl.
inline constexpr int most_slides = 8;
/// A particle that moves further than this is tested against all shapes, and not only those near its block.
inline constexpr float collision_reach = 4;

// Multigrid

/// A cell with this share of its diagonal in air joins no aggregate. Smoothing alone solves for it, and with it, the
/// whole aggregate would be pinned to the air's pressure.
inline constexpr float most_air_share = 0.25F;

/// The first level with no more unknowns than this is the bottom, and is solved directly.
inline constexpr int bottom_unknowns = 64;
/// Added to the bottom's diagonal, relative to it, so that a sealed region's singular matrix has a factor. It changes
/// only the preconditioner.
inline constexpr float bottom_shift = 1e-5F;

/// Aggregation makes a smooth error look twice as stiff as it is, so its correction is scaled up by nearly 2. Any
/// positive scale keeps the cycle positive definite. The fine level has the fewest sweeps to mend an overshoot.
inline float correction_scale(int level) { return level == 0 ? 1.7F : 1.85F; }

/// Jacobi sweeps before the coarse correction, and again after it. Doubling them on each level costs little, and
/// keeps the iteration count flat as levels are added.
inline constexpr int last_doubling = 3;
inline int sweeps_on(int level) { return 2 << min(level, last_doubling); }

/// The pressure that is predicted for viscosity is only a guess, and may miss the tolerance by this factor.
inline constexpr float prediction_slack = 100;

/// The weight of the plain sweeps of `PressureSolver::relaxation`. At 1 a chequerboard would never fade.
inline constexpr float relaxation_weight = 0.9F;

// The mesher

/// Levels are positive in liquid. These two mark nodes where there can be none.
inline constexpr float level_in_solid = -1e3F;
inline constexpr float level_in_wall = -2e3F;
inline constexpr float level_in_air = -surface_fill;

/// A cell's level, from its surface distance and the least among its 3³ neighbours. A sheet thinner than a cell never
/// reaches the surface's fill, so the fill is measured against the largest nearby.
inline float mesh_level(float distance, float wettest) {
  // With this gain, `full` is 1 wherever the liquid is a cell thick.
  const float thin_gain = 1.25F;
  // Liquid sparser than this share of the surface's fill is left to drops.
  const float thinnest = 0.5F;
  const float full = min(max(thin_gain * (surface_fill - wettest), thinnest), 1.0F);
  // Still water often stands exactly at a cell's centre, where rounding would change the mesh from frame to frame.
  const float tie_break = 1.02F;
  return distance == buried ? level_in_solid : tie_break * (surface_fill - distance) / full - surface_fill;
}

/// How far a body may move along its normals to keep its volume. Further in, a thin sheet would turn inside out;
/// further out, the mesh would leave its particles. But smoothing shrinks a small drop to almost nothing, and its mesh
/// may be a mere cube, so that may grow by as much as from a cube's centre to its corner. The volume is in cells.
inline constexpr float least_offset = -0.3F;
inline float most_offset(float volume) {
  const float largest_drop = 64;
  return max(volume < largest_drop ? 0.87F * pow(volume, 1.0F / 3) : 0.0F, 0.6F);
}

/// How far sliding along a curved solid can have lifted a vertex off it.
inline constexpr float most_drift = 0.25F;

/// The move to a plane that lies `way` off, for a vertex that stays on its `walls`.
inline vec3 onto_plane(vec3 way, vec3 normal, ivec3 walls) {
  const vec3 along = normal * vec3(1 - abs(walls));
  return dot(way, normal) / max(dot(along, normal), 0.25F) * along;
}

/// Edge 4a + u + 2v of a cube runs along axis a, offset by u along the next axis and by v along the one after. These
/// give its two corners, numbered as for `cube_corner`.
inline int edge_start(int edge) { return (edge & 1) << (edge / 4 + 1) % 3 | (edge >> 1 & 1) << (edge / 4 + 2) % 3; }
inline int edge_end(int edge) { return edge_start(edge) | 1 << edge / 4; }
