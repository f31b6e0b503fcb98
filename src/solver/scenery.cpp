#include "solver/scenery.hpp"

namespace upwell {

ProbeQuery probe_query(ProbeKind kind, const dvec3& world_position, const Tank& tank) {
  const dvec3 cells = tank.to_cells(world_position);
  const dvec3 inside = glm::clamp(cells, dvec3(0), tank.extent);
  return tank.holds(kind, cells) ? ProbeQuery{kind, inside, true, inside} : ProbeQuery{kind};
}

double Scenery::parting_speed(const Tank& tank) const {
  return 0.5 * std::sqrt(glm::length(gravity) * tank.cell + tank.tension / tank.cell);
}

// Without gravity, the earth's still gives a scale that suits the tank.
double Scenery::given_speed(const Tank& tank) const {
  const double fall =
      std::sqrt(2 * std::max(glm::length(gravity), standard_gravity) * largest(tank.extent) * tank.cell);
  double speed = std::max({fall, thrown_speed, 2 * parting_speed(tank)});
  for (const PlacedShape& shape : shapes) {
    const double rim = glm::length(shape.spin) * std::min<double>(shape.bound, largest(tank.extent));
    if (shape.body < 0) speed = std::max(speed, glm::length(shape.velocity) + rim + shape.flow);
  }
  return speed;
}

std::vector<Wrench> Scenery::by_body(std::span<const Wrench> wrenches) const {
  std::vector<Wrench> sums(bodies.size(), {vec3(0), vec3(0)});
  for (int owner = 0; owner < ranges.solids && !wrenches.empty(); ++owner) {
    if (const int body = body_of(owner); body >= 0) sums[body] = sum_of(sums[body], wrenches[owner]);
  }
  return sums;
}

ivec3 Scenery::against_gravity() const {
  const dvec3 size = glm::abs(gravity);
  const int axis = size.y == largest(size) ? 1 : size.z == largest(size) ? 2 : 0;
  return -static_cast<int>(glm::sign(gravity[axis])) * unit(axis);
}

Walls walls_of(const Tank& tank, const ivec3& block) {
  return walls_around(block, tank.cells, tank.seeds, tank.extent - dvec3(tank.cells - 1));
}

ivec3 block_around(const dvec3& cells, const Tank& tank) {
  return block_of(ivec3(glm::clamp(cells, dvec3(0), dvec3(tank.cells - 1))));
}

void ShapeView::gather(int first, int end, float reach) {
  listed_.clear();
  for (int shape = first; shape < end; ++shape) {
    if (reaches_block(shape, reach + (moment == at_start ? shapes.at[shape].travel : 0))) listed_.push_back(shape);
  }
  count_ = static_cast<int>(listed_.size());
}

void ShapeView::gather_all(int end) {
  listed_.clear();
  count_ = end;
}

bool ShapeView::any_nearby(uint flags) const {
  for (int k = 0; k < nearby_count(); ++k) {
    if ((shapes.at[nearby_at(k)].flags & flags) != 0) return true;
  }
  return false;
}

}  // namespace upwell
