/// The constants and pointwise formulas that define the method, for every back end.
#pragma once

#include <algorithm>
#include <array>

namespace upwell {

inline constexpr float particles_per_cell = 8;

/// The liquid's surface is where the fill (1 at rest, 0 in air) passes this.
inline constexpr float surface_fill = 0.5F;

/// The surface distance of a cell so deep in a solid that no particle can tell whether it is wet. Its faces are
/// closed: as air, it would be a drain hole under water.
inline constexpr float buried = 1e3F;

/// A cell is buried if it and the neighbours that it borrows from can hold less than this, in cells of liquid.
inline constexpr float least_support = 0.04F;

/// The fill of an open cell when a level surface stands −1, −½, 0, ½ and 1 cells above its centre.
inline constexpr std::array<float, 5> level_fills{0, 0.125F, 0.5F, 0.875F, 1};

/// Beside a solid, a cell's fill is at most `wet_gain` times the share of its capacity that it holds, so that a stray
/// particle does not flood it. Its lack is at most `dry_gain` times what it misses, so that no air opens under a
/// submerged overhang.
inline constexpr float wet_gain = 20;
inline constexpr float dry_gain = 1.6F;

/// The ghost-fluid surface is kept this far from a liquid cell's centre, in cells. The limit is on the cell and not on
/// each face's fraction: where a level passes through cell centres, faces that disagree on it would stir still water.
inline constexpr float least_depth = 2e-4F;

/// A face less open than this is closed, and one less closed is open.
inline constexpr float least_open_fraction = 0.01F;

/// Every corner of a particle's stencil gets at least this weight along each axis, so that each face that a particle
/// reads is one that it has written.
inline constexpr float least_weight = 1e-6F;

/// Particles stay this many cells inside the walls.
inline constexpr float wall_margin = 0.01F;

/// On a no-slip boundary, velocity along it falls to zero over this many cells.
inline constexpr float no_slip_layer = 0.5F;

/// The share of a triangle where a linear function with these corner values is positive.
inline float positive_fraction(float a, float b, float c) {
  const float low = std::min({a, b, c});
  const float high = std::max({a, b, c});
  const float middle = std::max(std::min(a, b), std::min(std::max(a, b), c));
  if (high <= 0) return 0;
  if (low > 0) return 1;
  if (middle <= 0) return high * high / ((high - low) * (high - middle));
  return 1 - low * low / ((high - low) * (middle - low));
}

}  // namespace upwell
