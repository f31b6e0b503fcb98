#include "bodies/stand_in.hpp"

#include "base/archive.hpp"

namespace upwell::bodies {
namespace {

/// What pushes with less than this share of a body's weight is drag, and no floor.
constexpr double least_bearing = 0.02;

}  // namespace

StandIn::StandIn(const Rigid& pose, const Tank& tank, double liquid_density)
    : cell_(tank.cell), pose_(pose), seepage_(tank, liquid_density) {}

void StandIn::teleport(const Rigid& pose) {
  pose_ = pose;
  given_.pose = {to_vec3(pose.position), to_quaternion(pose.rotation)};
  given_.velocity = given_.angular_velocity = {};
  last_velocity_.reset();
  seepage_.unseat();
  velocity_ = outside_ = steady_outside_ = {};
}

dvec3 StandIn::by_inertia(const dvec3& moments, const dvec3& vector) const {
  const glm::dquat axes = pose_.rotation * to_glm(given_.inertia_rotation);
  return axes * (moments * (glm::conjugate(axes) * vector));
}

Screw StandIn::response(const Screw& impulse) const {
  const dvec3 moments = to_glm(given_.inertia);
  const dvec3 inverses = glm::mix(dvec3(0), 1.0 / glm::max(moments, 1e-300), glm::greaterThan(moments, dvec3(0)));
  return {impulse.linear / mass(), by_inertia(inverses, impulse.angular)};
}

// Whatever gravity and the liquid do not explain of the host's velocity was done by something there. The host has
// applied either the last impulse or the one before it. Without this, a body that the host holds still would fall or
// rise a little in every advance, and pump the liquid.
void StandIn::learn_outside_load(const Screw& given_velocity) {
  Screw outside;
  if (last_velocity_) {
    const Screw change = given_velocity - *last_velocity_;
    const Screw gained{mass() * (change.linear - gravity_ * seconds_),
                       by_inertia(to_glm(given_.inertia), change.angular)};
    outside = common_part(gained - impulses_[0] + seeped_[0], gained - impulses_[1] + seeped_[1]) * (1 / seconds_);
  }
  steady_outside_ = common_part(outside, outside_);
  outside_ = outside;
  last_velocity_ = given_velocity;
}

void StandIn::start(double seconds, const dvec3& gravity) {
  velocity_ = {to_glm(given_.velocity), to_glm(given_.angular_velocity)};
  learn_outside_load(velocity_);
  // It aims one advance ahead of the host, which is where that is when the impulse acts. Buoyancy that came late would
  // feed the body's bobbing.
  const Rigid target = moved(to_rigid(given_.pose) * Rigid{to_glm(given_.center_of_mass)}, velocity_ * seconds);
  // Particles that it meets do feel that velocity, so a short advance closes only a part of the gap.
  const double soonest = 0.25 * std::sqrt(cell_ / std::max(glm::length(gravity), standard_gravity));
  catch_up_ = travel_between({centre(), pose_.rotation}, target) * (1 / std::max(seconds, soonest));
  gravity_ = gravity;
  seepage_.set_gravity(gravity);
  seconds_ = seconds;
  impulses_ = {Screw(), impulses_[0]};
  seeped_ = {Screw(), seeped_[0]};
}

BodyForecast StandIn::forecast(int solid, double dt) const {
  return {solid, centre(), velocity_ + (Screw{gravity_} + response(steady_outside_)) * dt, mobility_of(*this)};
}

void StandIn::step(const Screw& load, double displaced, double dt) {
  velocity_ = forecast(no_solid, dt).velocity + response(load * dt);
  // What bears it now will not once it rises.
  const Screw seeped = seepage_.impulse(*this, velocity_ - response(steady_outside_ * dt), load, dt);
  seeped_[0] = seeped_[0] + seeped;
  impulses_[0] = impulses_[0] + load * dt + seeped;
  pose_ = pose_after(dt);
  const dvec3 bearing = steady_outside_.linear - seeped_[1].linear / seconds_;
  const bool borne = glm::length(bearing) > least_bearing * mass() * glm::length(gravity_);
  seepage_.update(*this, displaced, load, borne ? bearing : dvec3(0));
}

void StandIn::finish(double dropped) { impulses_[0].linear += seepage_.buoyancy() * dropped; }

Rigid StandIn::pose_after(double seconds) const {
  return moved({centre(), pose_.rotation}, (velocity_ + catch_up_) * seconds) * Rigid{-to_glm(given_.center_of_mass)};
}

void StandIn::archive(Archive& state) {
  Archive given = state["given"];
  given("position", given_.pose.position);
  given("rotation", given_.pose.rotation);
  given("velocity", given_.velocity);
  given("angular_velocity", given_.angular_velocity);
  given("mass", given_.mass);
  given("center_of_mass", given_.center_of_mass);
  given("inertia", given_.inertia);
  given("inertia_rotation", given_.inertia_rotation);
  state("pose", pose_);
  state("velocity", velocity_);
  state("catch_up", catch_up_);
  state("gravity", gravity_);
  state("seepage", seepage_);
  state("impulses", impulses_);
  state("seeped", seeped_);
  state("seconds", seconds_);
  state("last_velocity", last_velocity_);
  state("outside", outside_);
  state("steady_outside", steady_outside_);
}

}  // namespace upwell::bodies
