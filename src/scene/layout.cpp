#include "scene/layout.hpp"

#include "solver/formulas.hpp"

namespace upwell {

Layout::Layout(const Scene& scene) : tank_(scene.domain) {
  for (const Liquid& liquid : scene.liquids) liquids_.emplace_back(liquid.shape);
  for (const Solid& solid : scene.solids) {
    solids_.emplace_back(solid.shape);
    slip_.push_back(solid.slip.value_or(tank_.slip));
  }
}

Layout::NearestSolid Layout::nearest_solid(const dvec3& point) const {
  const dvec3 world = tank_.to_world(point);
  NearestSolid nearest;
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    if (solids_[i].least_distance(world) >= nearest.distance) continue;
    const double distance = solids_[i].distance(world);
    if (distance < nearest.distance) nearest = {distance, slip_[i]};
  }
  nearest.distance = nearest.distance / tank_.cell - solid_skin;
  return nearest;
}

double Layout::liquid_distance(int liquid, const dvec3& point) const {
  return liquids_[liquid].distance(tank_.to_world(point)) / tank_.cell;
}

}  // namespace upwell
