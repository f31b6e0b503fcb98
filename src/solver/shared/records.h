// What both back ends know of a scene's shapes. Like all of this folder, it compiles as both C++ and GLSL, with scalar
// layout. Lengths are in cells, and velocities in m/s.

/// A shape's own coordinates. They start at a whole cell and an offset from it, so that 32 bits do far from the
/// domain's origin too.
struct ShapeFrame {
  ivec3 anchor;
  vec3 offset;
  mat3 axes;
};

/// The two ends of a substep.
inline constexpr int at_start = 0;
inline constexpr int at_end = 1;

inline constexpr int shape_box = 0;
inline constexpr int shape_plane = 1;
inline constexpr int shape_capsule = 2;
inline constexpr int shape_cylinder = 3;
inline constexpr int shape_mesh = 4;

inline constexpr uint shape_inverted = 1;
inline constexpr uint shape_shell = 2;
/// Some of it is thinner than `thin_wall`.
inline constexpr uint shape_thin = 4;
inline constexpr uint shape_no_slip = 8;
inline constexpr uint shape_moves = 16;
inline constexpr uint shape_drains = 32;

/// What a force field does, m/s². Points are from its shape's first anchor.
struct Push {
  vec3 acceleration;
  vec3 attractor;
  float attraction;
  vec3 eye;
  /// The vortex's axis times its strength.
  vec3 swirl;
};

/// A solid, drain, force field or inlet during one substep.
struct PlacedShape {
  ShapeFrame frames[2];
  int kind;
  uint flags;
  /// A box's corners; a plane's normal, with its offset as `radius`; the ends of a round shape before it is scaled; or
  /// the zero of a mesh's field.
  vec3 from;
  vec3 to;
  float radius;
  /// Its smallest factor is 1.
  vec3 scale;
  MeshHandle mesh;
  /// All of it is this near to its own origin.
  float bound;

  /// The point that `velocity` and torques refer to, from the first anchor. For a free body, its centre of mass.
  vec3 hub;
  vec3 velocity;
  /// In m/s a cell.
  vec3 spin;
  /// The furthest that any of it moves.
  float travel;
  /// The free body that it is a part of, or −1.
  int body;
  /// The cosine of its contact angle.
  float wetting;

  Push push;
  /// An inlet's speed, along its own z axis.
  float flow;
};

/// The shapes are listed in this order. Each number is where its kind ends.
struct ShapeRanges {
  int solids;
  int drains;
  int force_fields;
  int inlets;
};

/// A free body's mobility: the change in velocity and spin for an impulse and its moment, where the unit of mass is a
/// cell of liquid.
struct Mobility {
  float at[6][6];
  /// As `BodyForecast::stop`.
  vec3 stop;
};

/// A particle that an inlet adds.
struct Birth {
  ivec3 block;
  vec3 position;
  vec3 velocity;
  uint id;
};

/// How far inlets hold a cell's lower faces to their own velocity.
struct Hold {
  vec3 velocity;
  vec3 share;
};

/// What solids leave of a cell.
struct CellCut {
  /// Of its three lower faces, as if there were no walls.
  vec3 open;
  /// Its density under each but the first of the levels of `level_fills`. The last is its capacity.
  vec4 layers;
  /// Any density between the capacity and one of these counts as rest.
  vec2 rest;
  /// How far the room for liquid reaches along each axis.
  vec3 depth;
  /// The area vector of the domain's walls that no solid covers.
  vec3 wall_area;
  /// From its centre to solids that have an inside, and a lower bound of that to any.
  float distance;
  float clearance;
  /// The nearest solid, or −1 if none is near.
  int owner;
  /// Another that passes through it and moves in its own way, or −1; and that one's area and reach, as in `Contact`.
  int second;
  vec3 second_area;
  vec3 second_reach;
  uint sight;
};

/// Bit s of a cell's sight is set if a thin wall stands between it and the cell on side s.
inline constexpr uint sight_crossed = 63;
/// A thin wall is near, and may pass through it.
inline constexpr uint sight_near = 64;
inline constexpr uint sight_close = 128;
/// Only in a transfer's tile: it is liquid; and from the next bit on, two that say how overfull it is.
inline constexpr uint sight_wet = 256;
inline constexpr int sight_crowding = 9;
/// From this bit on, seven for each axis say where the cell looks from, in 64ths from its centre.
inline constexpr int sight_lookout = 11;
/// A lookout is a little off the centre, so that it never lies in a sheet that is placed on the grid.
inline constexpr vec3 lookout_offset = vec3(1.0F / 64, 2.0F / 64, 4.0F / 64);
inline constexpr uint plain_lookout = (1U | 2U << 7 | 4U << 14) << sight_lookout;

/// Where a liquid cell presses on a solid or on the domain's walls.
struct Contact {
  /// The number of solids stands for the domain, and −1 for no contact.
  int owner;
  /// Out of the liquid.
  vec3 area;
  /// The area times the way to it from the cell's centre, axis by axis. It adds the weight of that much liquid.
  vec3 reach;
};

/// A cell has at most this many: with its owner, its second and the domain.
inline constexpr int most_contacts = 3;

/// A force and its torque, or a velocity and a spin.
struct Wrench {
  vec3 linear;
  vec3 angular;
};

/// What is known of a face while the velocity is extended.
struct FaceState {
  float weight;
  float wet;
  float solved;
  /// As if there were no solids.
  float extended;
};
