// The records that the host and the shaders share. This file compiles as both C++ and GLSL, with scalar layout.

/// Invocations in every workgroup: one for each cell of a block.
inline constexpr uint group_size = 512;
/// Workgroups along x. Longer launches continue along y.
inline constexpr uint most_groups = 32768;
inline constexpr uint nowhere = 0xFFFFFFFFU;

/// Enough to bring the longest domain down to 4³ cells.
inline constexpr int most_levels = 22;
/// Blocks are sorted by first dropping them into this many buckets.
inline constexpr uint bucket_count = 3 * group_size;
/// One workgroup runs the levels that together have at most this many unknowns, and each at most this many blocks.
inline constexpr uint small_unknowns = 2560;
inline constexpr uint small_blocks = 64;
inline constexpr int history_length = 64;

// Particles and blocks

struct DeviceParticle {
  /// From its block's corner.
  vec3 position;
  uint id;
  /// For each component of the velocity: its gradient, and then its value. SPH has no gradients, and keeps its
  /// pressures in the first two numbers, and a seed's shift in place of the second gradient.
  vec4 motion[3];
};

/// Says in which block a particle now is, with a key of 0 if it is drained. Particles stay where they are in memory;
/// only their order is sorted.
struct Ticket {
  uvec2 key;
  uint particle;
  /// Bits 2a and 2a + 1: it reaches the block below and above on axis a.
  uint flags;
};

/// Neither word is ever 0, so a hash table can claim them one after the other. The level is a marker bit above z.
inline uvec2 pack_key(ivec3 block, int level) {
  const uvec3 at = uvec3(block);
  const uvec2 key = {at.x | at.y << 20 | 1U << 31, at.y >> 11 | (at.z | 1U << (most_levels - 1 - level)) << 9};
  return key;
}

inline ivec3 key_block(uvec2 key) {
  const uint marked = key.y >> 9;
  const ivec3 block =
      ivec3(key.x & 0xFFFFF, (key.x >> 20 & 0x7FF) | (key.y & 0x1FF) << 11, marked ^ 1U << findMSB(marked));
  return block;
}

inline uint reach_flags(vec3 position) {
  uint flags = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] < particle_reach) flags |= 1U << 2 * axis;
    if (position[axis] > 8 - particle_reach) flags |= 2U << 2 * axis;
  }
  return flags;
}

/// A place in a hash table of blocks. All zeros is empty.
struct Entry {
  uint key[2];
  uint slot;
  /// `next` is one more than the next entry in its bucket.
  uint particles;
  uint reach;
  uint next;
  uint cursor;
  /// As in `Block`.
  uint kept;
};

struct Bucket {
  uint head;
  uint size;
  uint first_slot;
};

/// Slot 0 is the block that does not exist. Fields keep their background there, so stencils need no test for it.
struct Block {
  ivec3 at;
  int level;
  /// Its range in the particles' order.
  uint first_particle;
  uint particles;
  /// Where its pressure was kept or, on the second level, its stocks.
  uint kept;
  uint parent;
  uint children[8];
  uint neighbours[27];
};

// The solve

/// An unknown of a level that one workgroup runs. Links are to other rows.
struct SmallRow {
  uint cell;
  uint others[6];
  float faces[6];
  float air;
  float inverse;
  uint parent;
  uint children[8];
};

/// A 64-bit integer that is summed with 32-bit atomics.
struct Tally {
  uint low;
  uint high;
};

/// Tallies for each component of an impulse.
inline constexpr int impulse_bins = 8;

/// What the solve's present direction gives to a free body, and how the body responds to that.
struct BodySearch {
  Wrench impulse;
  Wrench response;
};

/// Kept at the first cell of each sealed region.
struct SealedRegion {
  Tally sum;
  uint cells;
  uint least;
  /// In `piston_steps`: the sum of its right-hand side, and its share of its pistons' faces.
  Tally inflow;
  int share;
  /// The bits of their largest `yield_of`.
  uint yield;
  /// During a V-cycle, the sum of its residual.
  float load;
};
inline constexpr uint words_a_region = 9;
inline constexpr float piston_steps = 1048576;

/// A coarse cell's part in the operator: on each side a junction's factor, and on lower ones otherwise a coupling.
struct MergedRow {
  float couplings[6];
  /// Bit s: side s is a junction.
  uint kinds;
  /// During a V-cycle: its residual, and the gradients out through its junctions.
  float residual;
  float gradients[6];
  /// Its right-hand side before a sealed region's mean is dropped, as the bits of a wide number.
  uvec2 inflow;
};
inline constexpr uint row_exists = 64;

// Viscosity

/// `StressWeights` times the viscosity, with `momentum_of` and `diagonal_of`.
struct StressCell {
  vec3 momentum;
  vec3 diagonal;
  vec3 stretch;
  vec3 shear;
  float bulk;
  /// Bit g: its grip g holds anything.
  uint grips;
};

struct Stresses {
  vec3 stretch;
  vec3 shear;
  float bulk;
};

/// A particle's part in the conjugate gradients, beside its solution and its direction.
struct ViscousRow {
  vec3 residual;
  vec3 product;
  float inverse;
};

// The inventory

/// What a coarse cell needs while it trades with particles. Binning clears it.
struct HandOver {
  /// Of the particles that it gets, less those that it loses.
  Tally momentum[3];
  int deposited;
  /// The particles in it, and one more than the first one's ticket.
  int listed;
  uint first_listed;
  uint marks;
  uint submerged;
  /// Among its block's.
  uint first_released;
  /// As `spill_of`; and the particles that absorbing has left in it.
  float spill;
  int strays;
};
inline constexpr uint hand_over_words = 14;
/// Its momentum is tallied in m/s over this.
inline constexpr float deposit_scale = 4294967296.0F;

/// As `InventoryReport`. Volumes are in `volume_parts`.
struct InventoryAccounts {
  vec3 momentum;
  Tally volume;
  float stir;
  float squared_speeds;
  float max_squared_speed;
  float peak_fill;
  vec3 gained;
  vec3 exchanged[3];
  Tally exchanged_volume[3];
  uint limited_donors;
};

// SPH

/// A particle of the working copy, as in `cpu::Cloud`. Its point, velocity and push are in arrays of their own.
struct CloudRow {
  vec4 own_gradient;
  uint place;
  /// Its cell's index in a field.
  uint cell;
  uint neighbours;
  /// Whether it has a `Boundary`.
  uint bounded;
  /// As `is_held`.
  uint held;
  float density;
  /// As in `cpu::PushSolver`.
  float source;
  float step;
  float earlier;
  /// That of the solve for divergence, and then the sum of both.
  float whole_push;
};

/// A point is in these steps of a cell, and wraps around, so that differences are exact anywhere.
inline constexpr int point_bits = 20;

/// As `DensityStats`, and what the solves found.
struct SphReport {
  float mean_excess;
  float peak;
  float pressures;
  float squared_pressures;
  /// By solve.
  uint iterations[2];
  float residuals[2];
  /// The most of any particle, if that is more than there is room for.
  uint needed_neighbours;
  float tree_cost;
};

// Probes and the mesher

struct DeviceProbe {
  /// As `ProbeKind`, or −1 for one that reads 0.
  int kind;
  ivec3 cell;
  /// From that cell's corner: where it is, and where it was when the pressure was solved for.
  vec3 offset;
  vec3 earlier;
};

/// A sample of the mesher. A wet one owns the quads across its edges to dry ones, and a share of the vertices.
struct MeshNode {
  /// Bit 4c + p: it owns patch p of the cube whose corner c it is.
  uint patches;
  /// Bit s: the node on side s is dry.
  uint dry_sides;
  /// Its first vertex in the low half and its first quad in the high half, counted within its workgroup.
  uint firsts;
  /// At the first node of a body, that body's number.
  uint body;
};

/// As `cpu::Vertex`, without its position, which is counted from `corner`.
struct MeshVertex {
  ivec3 corner;
  uint slot;
  uint body;
  ivec3 wall;
  vec3 solid_normal;
  uint touches_air;
  uint touches_solid;
  uint quad_count;
  uint quads[7];
  uint ring_count;
  uint ring[7];
};

struct MeshQuad {
  uint corners[4];
  uint faces_air;
};

struct MeshBody {
  /// Its volume as a cubic in the offset.
  Tally volume[4];
  /// A cell near it.
  ivec3 apex;
  /// Its liquid, in whole particles and in parts of one.
  uint particles;
  int parts;
};
inline constexpr uint body_words = 13;
inline constexpr float parts_per_particle = 256;
inline constexpr float tallies_per_cell = 65536;

/// As `CubeCase`, with a bit for each edge that a patch crosses.
struct DeviceCubeCase {
  uint patch_edges[4];
  int pinched_face;
};

/// As `Ball`.
struct DeviceBall {
  float radius;
  uint corner_count;
  uint triangle_count;
  vec3 corners[12];
  uvec3 triangles[20];
};
