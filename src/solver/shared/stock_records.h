// The inventory's constants and records. Its coarse cells are 2³ cells, in blocks of 8³. Volumes count particles, and
// momenta are volumes times m/s.

inline constexpr float coarse_particles = 8 * particles_per_cell;
/// The fine cells in a merged one. Its equation is their sum.
inline constexpr float merged_size = 8;
/// Volumes are whole multiples of one part in this many. Up to four full cells, floats then add them exactly.
inline constexpr float volume_parts = 65536;
/// The most of its content that a cell of the passive inventory gives in a substep.
inline constexpr float donor_limit = 0.95F;

/// The inventory takes a cell when no air is within this many coarse cells, and keeps it until air is within fewer.
inline constexpr int taking_depth = 3;
inline constexpr int keeping_depth = 2;
/// The same for the coarse cells that the flow crosses in a substep, summed over the axes. Transport is stable up to 1.
inline constexpr float taking_pace = 0.7F;
inline constexpr float keeping_pace = 1;
/// How many particles a cell may be from full when it is taken.
inline constexpr float taking_misfit = 4;
/// From an owned cell's centre to any solid, drain or inlet. The cell then reaches no face that a solid cuts, and the
/// particles that it releases none of the solid.
inline constexpr float owned_clearance = 3.3F;
/// What a shape that can move needs beyond that and its last travel, to keep a cell and again to take one.
inline constexpr float moving_clearance = 1.5F;
/// Shapes further than this from a block's first fine block have no say in it, unless they move very fast.
inline constexpr float clearance_reach = 16 * half_diagonal + owned_clearance + 2 * moving_clearance + 2;
/// A cell absorbs particles up to the first of these shares beyond its capacity, and sheds all above the second.
inline constexpr float absorbed_surplus = 1.0F / 32;
inline constexpr float most_surplus = 0.045F;
/// Released particles number from here to twice as far, and then start again.
inline constexpr uint first_released_id = 1U << 30;

/// The inventory holds the cell's liquid.
inline constexpr uint role_owned = 1;
/// There may be particles in it too, for which it has no room yet.
inline constexpr uint role_shared = 2;
/// It is one cell in the pressure solve. No cell within one of it has particles.
inline constexpr uint role_merged = 4;
/// From this bit on, a role counts the particles that the cell has released, which spreads their places.
inline constexpr int role_turns = 8;

/// All that a coarse cell carries from one substep to the next. One that is not owned keeps what was less than a
/// particle when it was released.
struct Stock {
  /// Its momentum, and then its volume.
  vec4 content;
  uint role;
  /// Over density, m²/s². Only with merged cells.
  float pressure;
};

/// Sums over the fine faces on a coarse cell's three lower sides, each times its wet share.
struct CoarseFaces {
  vec3 area;
  /// Of the projected velocity, and of the density correction's shift.
  vec3 flow;
  vec3 drift;
  /// Of what forces and pressure have added to the velocity.
  vec3 change;
  /// The same on the planes through its middle.
  vec3 middle_area;
  vec3 middle_change;
};

/// The content that crosses a cell's three lower sides, upward.
struct Transfers {
  vec4 across[3];
};

/// A cell's marks for one hand-over: bit s says that the cell on side s has particles.
inline constexpr uint mark_wanted = 64;
