#include "bodies/free_body.hpp"

#include <glm/matrix.hpp>

#include "base/archive.hpp"

namespace upwell::bodies {
namespace {

using glm::dmat3;

dmat3 cross_matrix(const dvec3& v) { return {0, v.z, -v.y, -v.z, 0, v.x, v.y, -v.x, 0}; }

/// Euler's equations without a torque, by the implicit midpoint rule, which keeps the energy and the size of the
/// angular momentum.
dvec3 precessed(const dvec3& spin, const dmat3& tensor, double dt) {
  dvec3 middle = spin;
  for (int i = 0; i < 3; ++i) {
    const dvec3 residual = 2.0 * (tensor * (middle - spin)) + dt * glm::cross(middle, tensor * middle);
    const dmat3 slope = 2.0 * tensor + dt * (cross_matrix(middle) * tensor - cross_matrix(tensor * middle));
    middle -= glm::inverse(slope) * residual;
  }
  // At radians a substep, Newton's method may not have converged. Even then no energy is gained.
  const dvec3 end = 2.0 * middle - spin;
  const double energy = glm::dot(end, tensor * end);
  return energy > 0 ? end * std::sqrt(glm::dot(spin, tensor * spin) / energy) : spin;
}

}  // namespace

FreeBody::FreeBody(int solid, const Scene& scene, const Kinematics& kinematics, std::span<const Region> solids)
    : kinematics_(kinematics),
      solid_(solid),
      start_(inertia_of(solid, scene, kinematics, solids)),
      tensor_(start_.tensor) {
  const std::optional<Hinge>& hinge = scene.solids[solid].hinge;
  const int parent = kinematics.parent_of(solid);
  if (!hinge || kinematics.body_of(parent) != no_solid) return;
  const Rigid frame = kinematics.start_pose(parent);
  const dvec3 point = frame(to_glm(hinge->point));
  const dvec3 axis = frame.rotation * glm::normalize(to_glm(hinge->axis));
  pin_ = Pin{parent, point + axis * glm::dot(start_.centre - point, axis), axis};
}

Screw FreeBody::swing(const Pin& pin) const {
  return shifted({dvec3(0), displacement_.rotation * pin.axis}, displacement_.rotation * (start_.centre - pin.point));
}

Screw FreeBody::response(const Screw& impulse) const {
  if (!pin_) return {impulse.linear / mass(), glm::inverse(tensor_) * impulse.angular};
  const Screw way = swing(*pin_);
  return way * (dot(way, impulse) / dot(way, momentum(way)));
}

Screw FreeBody::velocity_under(const Screw& load, double time, double dt) const {
  if (!pin_) return Screw{velocity_.linear, precessed(velocity_.angular, tensor_, dt)} + response(load * dt);
  const Screw carried = carried_velocity(kinematics_, pin_->parent, centre(), time, dt);
  // The gyroscopic torque of its own swing has no part along the hinge. That of its parent's turning has.
  const Screw gyroscopic{dvec3(0), glm::cross(tensor_ * carried.angular, carried.angular)};
  return carried + response(momentum(velocity_ - carried) + (load + gyroscopic) * dt);
}

void FreeBody::advance(const Screw& velocity, const Screw& push, double time, double dt) {
  if (pin_) {
    const Screw carried = carried_velocity(kinematics_, pin_->parent, centre(), time, dt);
    const dvec3 axis = swing(*pin_).angular;
    const double rate = glm::dot(velocity.angular - carried.angular, axis);
    pin_->angle += rate * dt + glm::dot(push.angular, axis);
    // The swing is that of the new pose.
    displacement_ = carried_displacement(kinematics_, pin_->parent, time + dt) *
                    Rigid{pin_->point, glm::angleAxis(pin_->angle, pin_->axis)} * Rigid{-pin_->point};
    place(displacement_, carried + swing(*pin_) * rate);
  } else {
    place(moved({centre(), displacement_.rotation}, velocity * dt + push) * Rigid{-start_.centre}, velocity);
  }
}

void FreeBody::place(const Rigid& displacement, const Screw& velocity) {
  displacement_ = displacement;
  velocity_ = velocity;
  const dmat3 turn(displacement_.rotation);
  tensor_ = turn * start_.tensor * glm::transpose(turn);
}

void FreeBody::inherit(const FreeBody& earlier) {
  place(earlier.displacement_, earlier.velocity_at(earlier.displacement_(start_.centre)));
  if (pin_ && earlier.pin_) pin_->angle = earlier.pin_->angle;
}

void FreeBody::archive(Archive& state) {
  state("displacement", displacement_);
  state("velocity", velocity_);
  state["tensor"].each(3, [this](Archive& column, int i) { column.copy(tensor_[i]); });
  if (pin_) state("angle", pin_->angle);
}

}  // namespace upwell::bodies
