// The parts of `Choreography` that trade with the pressure solve: bodies go in, and loads come out.
#include "world/choreography.hpp"

namespace upwell {

using bodies::operator+;  // NOLINT(misc-unused-using-decls): it is used.
using bodies::operator*;  // NOLINT(misc-unused-using-decls)

void Choreography::forecast_bodies(Scenery& scenery) {
  const Tank& tank = layout_.tank();
  const auto field = [&](int body, const dvec3& point) {
    ShapeView view(tank, layout_.meshes(), scenery, block_around(tank.to_cells(point), tank), at_start);
    view.gather(scenery.ranges.drains, scenery.ranges.force_fields, endless);
    return dvec3(view.acceleration_at(tank.to_cells(point) - dvec3(view.home_cell))) + pull_on(body);
  };
  std::vector<BodyForecast> forecasts = bodies_.forecast(time_, dt_, field);
  for (const auto& [solid, stand_in] : stand_ins_) forecasts.push_back(stand_in.forecast(solid, dt_));
  const double cell_mass = scene_.material.density * std::pow(tank.cell, 3);
  for (std::size_t body = 0; body < forecasts.size(); ++body) {
    for (int i = 0; i < 36; ++i) {
      const double lever = std::pow(tank.cell, i / 18 + i % 6 / 3);
      scenery.bodies[body].at[i / 6][i % 6] =
          static_cast<float>(forecasts[body].mobility[i / 6][i % 6] * cell_mass * lever);
    }
    scenery.bodies[body].stop = forecasts[body].stop;
  }
  for (int solid = 0; solid < scenery.ranges.solids; ++solid) {
    PlacedShape& shape = scenery.shapes[solid];
    if (shape.body < 0) continue;
    const BodyForecast& body = forecasts[shape.body];
    const Screw velocity = body.velocity + velocity_within_body(solid, body.centre);
    shape.hub = from_anchor(shape, body.centre, tank);
    shape.velocity = velocity.linear;
    shape.spin = velocity.angular * tank.cell;
  }
}

Screw Choreography::velocity_within_body(int solid, const dvec3& point) const {
  const int body = kinematics_.host_body_of(solid);
  if (body == no_solid || body == solid) return {};
  const Rigid move =
      pose_of(body, time_) * pose_of(body, now()).inverse() * pose_of(solid, now()) * pose_of(solid, time_).inverse();
  return Screw{move(point) - point, rotation_vector(move.rotation)} * (1 / dt_);
}

Screw Choreography::in_newtons(const Wrench& impulse, double dt) const {
  const double cell = layout_.tank().cell;
  const double unit_force = scene_.material.density * std::pow(cell, 3) / dt;
  return {dvec3(impulse.linear) * unit_force, dvec3(impulse.angular) * (unit_force * cell)};
}

void Choreography::add_load(int solid, const Screw& load, const dvec3& point, std::span<Screw> loads) const {
  if (solid == no_solid || scenery_->shapes[solid].body < 0) return;
  const PlacedShape& part = scenery_->shapes[solid];
  loads[part.body] = loads[part.body] + load;
  loads[part.body].angular += glm::cross(point - hub_in_world(part, layout_.tank()), load.linear);
}

void Choreography::add_recoil(int inlet, std::span<Screw> loads) const {
  if (paused_[inlet]) return;
  const int shape = scenery_->ranges.force_fields + inlet;
  const Nozzle& nozzle = nozzles_[inlet];
  const double mass = scene_.material.density * layout_.tank().particle_volume() * nozzle.rate() *
                      nozzle.open_seconds(time_, time_ + dt_);
  add_load(carrier_of(shape), {start_frames_[shape].rotation * dvec3(0, 0, -nozzle.speed() * mass / dt_)},
           start_frames_[shape].position, loads);
}

void Choreography::move_bodies(std::span<const Wrench> impulses) {
  const Tank& tank = layout_.tank();
  std::vector<Screw> loads(scenery_->bodies.size());
  for (int solid = 0; solid < scenery_->ranges.solids; ++solid)
    add_load(solid, in_newtons(impulses[solid], dt_), hub_in_world(scenery_->shapes[solid], tank), loads);
  for (int inlet = 0; inlet < std::ssize(nozzles_); ++inlet) add_recoil(inlet, loads);
  std::vector<double> displaced;
  for (const Wrench& spans : impulses.last(loads.size())) {
    displaced.push_back(largest(spans.linear * vec3(1 - glm::abs(scenery_->against_gravity()))) *
                        std::pow(tank.cell, 3));
  }
  // The host's come first, since free bodies meet them as they would a solid with a motion.
  for (auto& [solid, stand_in] : stand_ins_) {
    const Rigid before = stand_in.pose();
    const int body = scenery_->shapes[solid].body;
    stand_in.step(loads[body], displaced[body], dt_);
    kinematics_.guide({List::solids, solid}, {before, stand_in.pose(), time_, now()});
  }
  bodies_.step(loads, displaced);
  scenery_ = std::make_shared<Scenery>(*scenery_);
  place_shapes(*scenery_);
}

LoadSample Choreography::book_loads(std::span<const Wrench> impulses, const Scenery& scenery,
                                    std::span<const dvec3> pivots, double dt) {
  std::vector<Screw> totals(pivots.size());
  const auto about = [](const Screw& load, const dvec3& arm) {
    return Screw{load.linear, load.angular + glm::cross(arm, load.linear)};
  };
  for (int solid = 0; solid < scenery.ranges.solids; ++solid) {
    const dvec3 hub = hub_in_world(scenery.shapes[solid], layout_.tank());
    for (int above = solid; above != no_solid; above = kinematics_.parent_of(above))
      totals[above] = totals[above] + about(in_newtons(impulses[solid], dt), hub - pivots[above]);
  }
  const Screw domain =
      about(in_newtons(impulses[scenery.ranges.solids], dt), layout_.tank().origin - to_glm(scene_.domain.origin));
  LoadSample sample{.domain = {to_vec3(domain.linear), to_vec3(domain.angular)}};
  for (std::size_t solid = 0; solid < totals.size(); ++solid) {
    sample.solids.push_back({to_vec3(totals[solid].linear), to_vec3(totals[solid].angular)});
    impulses_[solid] = impulses_[solid] + totals[solid] * dt;
  }
  return sample;
}

}  // namespace upwell
