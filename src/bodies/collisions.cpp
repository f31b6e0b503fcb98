#include "bodies/collisions.hpp"

#include "bodies/pieces.hpp"

namespace upwell::bodies {

Collisions::Collisions(const Scene& scene, const Tank& tank, const Kinematics& kinematics,
                       std::span<const Region> solids, std::span<const FreeBody> bodies)
    : tank_(tank),
      kinematics_(kinematics),
      bodies_(bodies),
      unit_mass_(std::ranges::max_element(bodies, {}, &FreeBody::mass)->mass()),
      members_(members_of(solids)),
      constraints_(colliders_of(solids)) {
  const std::vector<Mover> movers = movers_for(std::vector<Screw>(bodies.size()), 0, 0);
  for (int i = 0; i < std::ssize(bodies); ++i) {
    const std::optional<Hinge>& hinge = scene.solids[bodies[i].solid()].hinge;
    if (!hinge) continue;
    constraints_.excuse_overlaps(movers, i);
    if (bodies[i].pinned()) continue;
    const int parent = kinematics.parent_of(bodies[i].solid());
    const auto other = std::ranges::find(bodies, kinematics.body_of(parent), &FreeBody::solid) - bodies.begin();
    const Rigid frame = kinematics.start_pose(parent);
    constraints_.join(movers, i, static_cast<int>(other), tank.to_cells(frame(to_glm(hinge->point))),
                      frame.rotation * glm::normalize(to_glm(hinge->axis)));
  }
}

Collisions::Result Collisions::resolve(std::span<const Screw> velocities, double time, double dt) {
  const std::vector<Mover> movers = movers_for(velocities, time, dt);
  // To the liquid a push is a speed. If that grew as substeps shorten, a jammed body would shorten them without end.
  const double most_push = 0.25 * dt * std::sqrt(standard_gravity / tank_.cell);
  const Constraints::Outcome outcome = constraints_.solve(movers, dt, most_push);
  Result result{.bearings = outcome.bearings, .stops = outcome.stops, .forces = outcome.forces};
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const auto about_centre = [&](const Screw& travel) {
      return shifted({travel.linear * tank_.cell, travel.angular}, bodies_[i].centre() - bodies_[i].pivot());
    };
    result.changes.push_back(about_centre(outcome.travels[i] - movers[i].travel) * (1 / dt));
    result.pushes.push_back(about_centre(outcome.pushes[i]));
  }
  return result;
}

std::vector<Collisions::Member> Collisions::members_of(std::span<const Region> solids) const {
  std::vector<Member> members;
  for (const FreeBody& body : bodies_) {
    members.push_back({body.solid(), {body.pivot(), glm::dquat(solids[body.solid()].rotation())}});
  }
  for (int i = 0; i < std::ssize(solids); ++i) {
    if (kinematics_.body_of(i) == no_solid)
      members.push_back({i, {solids[i].centre(), glm::dquat(solids[i].rotation())}});
  }
  members.push_back({no_solid, {tank_.origin}});
  return members;
}

std::vector<Collider> Collisions::colliders_of(std::span<const Region> solids) const {
  std::vector<Collider> colliders;
  for (const auto& [solid, frame] : members_) {
    std::vector<Convex> pieces = solid == no_solid ? walls_of(tank_) : std::vector<Convex>();
    for (int i = 0; solid != no_solid && i < std::ssize(solids); ++i) {
      if (i != solid && kinematics_.body_of(i) != solid) continue;
      std::ranges::move(pieces_of(solids[i], frame, tank_), std::back_inserter(pieces));
    }
    colliders.emplace_back(std::move(pieces));
  }
  return colliders;
}

std::vector<Mover> Collisions::movers_for(std::span<const Screw> velocities, double time, double dt) const {
  std::vector<Mover> movers;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const FreeBody& body = bodies_[i];
    const Screw travel = shifted(velocities[i], body.pivot() - body.centre()) * dt;
    glm::dmat3 inverse_inertia;
    for (int axis = 0; axis < 3; ++axis) inverse_inertia[axis] = body.response({dvec3(0), unit(axis)}).angular;
    movers.push_back({.pose = in_cells(body.displacement() * members_[i].frame),
                      .travel = {travel.linear / tank_.cell, travel.angular},
                      .inverse_mass = unit_mass_ / body.mass(),
                      .inverse_inertia = inverse_inertia * (unit_mass_ * tank_.cell * tank_.cell),
                      .pinned = body.pinned()});
  }
  for (const auto& [solid, frame] : std::span(members_).subspan(bodies_.size())) {
    const Rigid from = in_cells(carried_displacement(kinematics_, solid, time) * frame);
    const Rigid to = in_cells(carried_displacement(kinematics_, solid, time + dt) * frame);
    movers.push_back({from, from == to ? Screw() : travel_between(from, to)});
  }
  return movers;
}

}  // namespace upwell::bodies
