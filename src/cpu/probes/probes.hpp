/// Point readings from a classified grid. Positions are in cells.
#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"

namespace upwell::cpu {

/// Cells of liquid on the line through `position` along the up axis.
double read_height(const Grid& grid, const SolidField& solids, const dvec3& position);

/// Pressure over density. It is continued linearly up to walls, solids and the surface.
double read_pressure(const Grid& grid, const Tank& tank, const dvec3& position);

/// The particles' mean velocity around `position`, or zero if there are none.
vec3 read_velocity(const Grid& grid, const Tank& tank, const dvec3& position);

/// 1 in liquid at rest and 0 in air. Cells buried in solids have no say.
double fill_at(const Grid& grid, const Tank& tank, const dvec3& position);

/// Whether `position` is in liquid.
bool is_wet(const Grid& grid, const Tank& tank, const dvec3& position);

}  // namespace upwell::cpu
