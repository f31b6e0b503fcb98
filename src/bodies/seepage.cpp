#include "bodies/seepage.hpp"

#include "base/archive.hpp"

namespace upwell::bodies {
namespace {

/// In cells a substep, at the longest substep that gravity allows.
constexpr double creep = 0.25;
/// A body lies on something if it is pushed within about 45° of straight up.
constexpr double least_steepness = 0.7;
/// Below this share of its weight, a body is only splashed on.
constexpr double least_buoyancy = 0.05;
/// The film is there once the liquid's lift is this share of the buoyancy.
constexpr double wetted_lift = 0.9;

}  // namespace

Seepage::Seepage(const Tank& tank, double liquid_density) : cell_(tank.cell), liquid_density_(liquid_density) {
  set_gravity(tank.gravity);
}

void Seepage::set_gravity(const dvec3& gravity) {
  up_ = -direction_of(gravity);
  gravity_ = glm::length(gravity);
}

double Seepage::lift(double mobility, const Screw& velocity, const Screw& load, double dt) const {
  if (!seat_ || mobility <= 0) return 0;
  const double missing = (buoyancy_ - glm::dot(load.linear, up_)) * dt;
  const double enough = (creep * std::sqrt(gravity_ * cell_) - glm::dot(velocity.linear, up_)) / mobility;
  return std::max(std::min(missing, enough), 0.0);
}

void Seepage::update(double height, double mass, double displaced, const Screw& load, const dvec3& bearing) {
  buoyancy_ = liquid_density_ * gravity_ * displaced;
  if (glm::dot(direction_of(bearing), up_) > least_steepness) seat_ = height;
  const bool wetted = glm::dot(load.linear, up_) > wetted_lift * buoyancy_;
  const bool dry = buoyancy_ < least_buoyancy * mass * gravity_;
  if (seat_ && (wetted || dry || std::abs(height - *seat_) > cell_)) seat_.reset();
}

void Seepage::archive(Archive& state) {
  state("up", up_);
  state("gravity", gravity_);
  state("buoyancy", buoyancy_);
  state("seat", seat_);
}

}  // namespace upwell::bodies
