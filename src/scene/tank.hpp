#pragma once

#include "base/math.hpp"
#include "upwell/scene.hpp"

namespace upwell {

/// m/s².
inline constexpr double standard_gravity = 9.81;

/// The side of a cell in metres, from whichever of `cell` and `resolution` is given.
double cell_size(const Domain& domain);

/// The domain with its defaults resolved, and the map between world and cell coordinates. In cell coordinates the
/// lower walls stand at 0 and cell i spans [i, i + 1). The upper walls may cut through the last cells.
struct Tank {
  /// A side this near to a whole number of cells has that number.
  static constexpr double whole_cell_tolerance = 1e-4;
  /// The wall of an open side stands this many cells further out, so that there is air beyond that side.
  static constexpr int open_margin = 2;

  /// As if the liquid had neither viscosity nor surface tension.
  explicit Tank(const Domain& domain);
  explicit Tank(const Scene& scene);

  dvec3 to_cells(const dvec3& world) const { return (world - origin) / cell; }
  dvec3 to_world(const dvec3& cells_from_origin) const { return origin + cells_from_origin * cell; }
  /// Of the domain as the scene gives it.
  Bounds world_bounds() const { return {to_world(inner.low), to_world(inner.high)}; }
  /// Sides are numbered as `Side` is.
  bool is_open(int side) const {
    return side % 2 == 0 ? inner.low[side / 2] > 0 : inner.high[side / 2] < extent[side / 2];
  }

  /// Whether a probe at `position`, in cells, can meet liquid. A height gauge may stand at any height.
  bool holds(ProbeKind kind, dvec3 position) const;

  /// m³ of liquid in one particle.
  double particle_volume() const { return cell * cell * cell / 8; }

  /// In cells² a substep.
  float viscosity_in_cells(double dt) const { return static_cast<float>(viscosity * dt / (cell * cell)); }
  /// The m/s that a curvature of one over a cell gives to a cell of liquid in a substep.
  float tension_in_cells(double dt) const { return static_cast<float>(tension * dt / (cell * cell)); }

  double cell;
  /// The domain as the scene gives it, in cells.
  Bounds inner;
  dvec3 origin;
  /// Where the upper walls stand, in cells.
  dvec3 extent;
  /// Cells along each axis, a cut one included.
  ivec3 cells;
  /// Seeds along each axis. Liquid starts on a lattice of two to a cell, at `seed_position`.
  ivec3 seeds;
  int up_axis;
  /// As the scene gives it. What holds in a substep is in its `Scenery`.
  dvec3 gravity;
  bool slip;
  /// Over the density, m²/s and m³/s². Each is 0 where it is too small to matter at this cell size.
  double viscosity = 0;
  double tension = 0;
};

/// In cells.
inline dvec3 seed_position(const ivec3& seed) { return dvec3(seed) / 2.0 + 0.25; }

}  // namespace upwell
