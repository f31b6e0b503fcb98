#include "scene/tank.hpp"

namespace upwell {
namespace {

/// Times a cell and the speed of a cell's wave. The transfers alone damp such a wave far more.
constexpr double least_viscosity = 0.01;
/// Beside the weight of a cell.
constexpr double least_tension = 0.01;
/// m²/s. Thinner liquids have boundary layers far thinner than any cell.
constexpr double most_slipping_viscosity = 1e-5;

dvec3 snap_to_whole(const dvec3& cells) {
  const dvec3 whole = glm::round(cells);
  return glm::mix(cells, whole, glm::lessThanEqual(glm::abs(cells - whole), dvec3(Tank::whole_cell_tolerance)));
}

/// Of the lower sides with an `end` of 0, and of the upper ones with 1.
dvec3 margins(const Domain& domain, int end) {
  dvec3 cells(0);
  for (const Side side : domain.open) {
    if (static_cast<int>(side) % 2 == end) cells[static_cast<int>(side) / 2] = Tank::open_margin;
  }
  return cells;
}

}  // namespace

double cell_size(const Domain& domain) {
  return domain.cell ? *domain.cell : largest(to_glm(domain.size)) / domain.resolution.value_or(1);
}

Tank::Tank(const Domain& domain)
    : cell(cell_size(domain)),
      inner{margins(domain, 0), margins(domain, 0) + snap_to_whole(to_glm(domain.size) / cell)},
      origin(to_glm(domain.origin) - inner.low * cell),
      extent(inner.high + margins(domain, 1)),
      cells(glm::ceil(extent)),
      seeds(glm::ceil(2.0 * extent - 0.5 - whole_cell_tolerance)),
      up_axis(domain.up == UpAxis::y ? 1 : 2),
      gravity(domain.gravity ? to_glm(*domain.gravity) : dvec3(-unit(up_axis)) * standard_gravity),
      slip(domain.slip.value_or(true)) {}

Tank::Tank(const Scene& scene) : Tank(scene.domain) {
  const Material& material = scene.material;
  const double own_tension = material.surface_tension / material.density;
  const double own_viscosity = material.viscosity / material.density;
  const double head = glm::length(gravity) * cell;
  if (own_tension > least_tension * head * cell) tension = own_tension;
  if (own_viscosity > least_viscosity * cell * std::sqrt(head + tension / cell)) viscosity = own_viscosity;
  slip = scene.domain.slip.value_or(own_viscosity < most_slipping_viscosity);
}

bool Tank::holds(ProbeKind kind, dvec3 position) const {
  if (kind == ProbeKind::height && std::isfinite(position[up_axis])) position[up_axis] = inner.low[up_axis];
  return glm::all(
      glm::lessThanEqual(glm::abs(position - inner.centre()), inner.size() / 2.0 + 2 * whole_cell_tolerance));
}

}  // namespace upwell
