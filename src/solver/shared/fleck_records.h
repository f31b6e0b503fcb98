// Whitewater (Ihmsen et al. 2012), as docs/whitewater.md describes it. A fleck is one of its particles.

/// As `WhitewaterKind`.
inline constexpr uint fleck_spray = 0;
inline constexpr uint fleck_foam = 1;
inline constexpr uint fleck_bubble = 2;

struct Fleck {
  ivec3 block;
  vec3 position;
  vec3 velocity;
  /// The seconds that it has left as foam.
  float life;
  uint id;
  uint kind;
};

/// Counts its position from the block that it is in, of a tank with so many cells.
inline void rehome(UPWELL_INOUT(Fleck) fleck, ivec3 cells) {
  const ivec3 block = clamp(fleck.block + (ivec3(floor(fleck.position)) >> 3), ivec3(0), (cells - 1) >> 3);
  fleck.position = clamp(fleck.position - vec3(8 * (block - fleck.block)), 0.0F, last_position);
  fleck.block = block;
}

/// One step of the whitewater, which with SPH spans several substeps.
struct FleckStep {
  float dt;
  float cells_per_speed;
  /// What gravity adds to spray, and how fast a bubble rises through the liquid.
  vec3 kick;
  vec3 rise;
  /// Slower liquid bears none.
  float least_speed;
  float amount;
  uint seed;
  uint budget;
};

/// Those there are; and, wrapping around, all that were born and that the budget has dropped.
struct FleckTotals {
  uint count;
  uint born;
  uint dropped;
};
