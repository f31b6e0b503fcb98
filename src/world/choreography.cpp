#include "world/choreography.hpp"

#include <fmt/format.h>

#include "solver/owners.hpp"
#include "solver/sph.hpp"
#include "upwell/error.hpp"

namespace upwell {
namespace {

double strength_of(const ForceField& field) {
  return glm::length(to_glm(field.acceleration)) + std::abs(field.attract.value_or(Attract()).strength) +
         std::abs(field.vortex.value_or(Vortex()).strength);
}

}  // namespace

Choreography::Choreography(const Scene& scene, const Layout& layout)
    : scene_(scene),
      layout_(layout),
      kinematics_(layout.kinematics()),
      bodies_(scene, layout.tank(), kinematics_, layout.solids()),
      scenery_(std::make_shared<Scenery>(layout.scenery())) {
  const ShapeRanges& ranges = scenery_->ranges;
  for (int i = 0; i < ranges.solids; ++i) {
    carriers_.push_back(i);
    start_poses_.push_back(pose_of(i, 0));
    pivots_.push_back(start_poses_.back().position);
    if (kinematics_.host_body_of(i) == i)
      stand_ins_.try_emplace(i, start_poses_.back(), layout.tank(), scene.material.density);
  }
  for (const Drain& drain : scene.drains) carriers_.push_back(kinematics_.find(drain.parent));
  carriers_.resize(ranges.drains, no_solid);
  for (const ForceField& field : scene.force_fields) {
    carriers_.push_back(kinematics_.find(field.parent));
    field_strength_ += strength_of(field);
  }
  for (const Inlet& inlet : scene.inlets) {
    carriers_.push_back(kinematics_.find(inlet.parent));
    nozzles_.emplace_back(inlet, layout.tank());
  }
  find_movers();
  start_frames_.resize(ranges.inlets);
  born_.resize(nozzles_.size());
  paused_.resize(nozzles_.size());
  impulses_.resize(ranges.solids);
}

std::optional<ItemRef> Choreography::item_of(int shape) const {
  const ShapeRanges& ranges = scenery_->ranges;
  if (shape < ranges.solids) return ItemRef{List::solids, shape};
  if (shape < ranges.solids + std::ssize(scene_.drains)) return ItemRef{List::drains, shape - ranges.solids};
  if (shape < ranges.drains) return std::nullopt;
  if (shape < ranges.force_fields) return ItemRef{List::force_fields, shape - ranges.drains};
  return ItemRef{List::inlets, shape - ranges.force_fields};
}

Rigid Choreography::drift_of(int solid) const {
  const int body = kinematics_.body_of(solid);
  return body == no_solid ? Rigid() : bodies_.displacement(body);
}

Rigid Choreography::frame_of(int shape, double time) const {
  const int carrier = carrier_of(shape);
  if (const int inlet = shape - scenery_->ranges.force_fields; inlet >= 0) {
    return drift_of(carrier) * kinematics_.inlet_pose(inlet, time) * layout_.frame_of(shape);
  }
  const std::optional<ItemRef> item = item_of(shape);
  if (!item || (scenery_->shapes[shape].flags & shape_moves) == 0) return layout_.frame_of(shape);
  const Rigid own = item->list == List::solids ? Rigid() : kinematics_.own_displacement(*item, time);
  return pose_of(carrier, time) * own * kinematics_.start_pose(carrier).inverse() * layout_.frame_of(shape);
}

std::shared_ptr<const Scenery> Choreography::begin(double time, double dt, double room) {
  time_ = time;
  dt_ = dt;
  if (movers_.empty()) return scenery_;
  scenery_ = std::make_shared<Scenery>(*scenery_);
  scenery_->births.clear();
  for (const int shape : movers_) {
    start_frames_[shape] = frame_of(shape, time);
    if (shape < scenery_->ranges.solids) pivots_[shape] = (start_poses_[shape] = pose_of(shape, time)).position;
  }
  pause_inlets(room);
  place_shapes(*scenery_);
  if (has_bodies()) forecast_bodies(*scenery_);
  return scenery_;
}

std::shared_ptr<const Scenery> Choreography::standstill() const {
  auto still = std::make_shared<Scenery>(*scenery_);
  still->births.clear();
  for (const int shape : movers_)
    place(still->shapes[shape], frame_of(shape, now()), frame_of(shape, now()), 0, layout_.tank());
  place_probes(*still);
  return still;
}

void Choreography::pause_inlets(double room) {
  for (std::size_t inlet = 0; inlet < nozzles_.size(); ++inlet) {
    const double due = std::max(nozzles_[inlet].born_by(now()) - born_[inlet], 0.0);
    paused_[inlet] = std::max(due, 1.0) > room;
    if (paused_[inlet]) {
      born_[inlet] += due;
      withheld_ += due;
    } else {
      room -= due;
    }
  }
}

void Choreography::place_shapes(Scenery& scenery) const {
  for (const int index : movers_) {
    PlacedShape& shape = scenery.shapes[index];
    place(shape, start_frames_[index], frame_of(index, time_ + dt_), dt_, layout_.tank());
    if (const int inlet = index - scenery.ranges.force_fields; inlet >= 0) {
      const double open = paused_[inlet] ? 0 : nozzles_[inlet].open_seconds(time_, time_ + dt_);
      const Nozzle& nozzle = nozzles_[inlet];
      const double speed = scene_.solver.method == Method::sph ? nozzle.speed() : nozzle.blurred_speed();
      shape.flow = static_cast<float>(speed * open / dt_);
    } else if (index >= scenery.ranges.drains) {
      aim_field(index - scenery.ranges.drains, shape);
    }
  }
}

void Choreography::aim_field(int field, PlacedShape& shape) const {
  const ForceField& given = scene_.force_fields[field];
  const Rigid parent =
      pose_of(kinematics_.find(given.parent), time_) * kinematics_.own_displacement({List::force_fields, field}, time_);
  const Attract attract = given.attract.value_or(Attract());
  const Vortex vortex = given.vortex.value_or(Vortex());
  shape.push = {parent.rotation * to_glm(given.acceleration),
                from_anchor(shape, parent(to_glm(attract.point)), layout_.tank()), static_cast<float>(attract.strength),
                from_anchor(shape, parent(to_glm(vortex.point)), layout_.tank()),
                parent.rotation * glm::normalize(to_glm(vortex.axis)) * vortex.strength};
}

std::shared_ptr<const Scenery> Choreography::finish(std::span<const Wrench> impulses, std::uint64_t next_id) {
  if (movers_.empty()) return scenery_;
  if (has_bodies()) move_bodies(impulses);
  for (int inlet = 0; inlet < std::ssize(nozzles_); ++inlet) add_births(inlet, next_id, *scenery_);
  place_probes(*scenery_);
  plan_stand_ins(now());
  return scenery_;
}

void Choreography::place_probes(Scenery& scenery) const {
  for (std::size_t i = 0; i < scene_.probes.size(); ++i) {
    const Probe& probe = scene_.probes[i];
    const int parent = kinematics_.find(probe.parent);
    if (parent == no_solid) continue;
    const auto query = [&](const Rigid& pose) {
      return probe_query(probe.kind, pose(to_glm(probe.position)), layout_.tank());
    };
    scenery.probes[i] = query(pose_of(parent, time_ + dt_));
    scenery.probes[i].earlier = query(start_poses_[parent]).position;
  }
}

// A particle flies from its birth to the substep's end as the grid would have moved it, and is collided on the way.
void Choreography::add_births(int inlet, std::uint64_t next_id, Scenery& scenery) {
  const Tank& tank = layout_.tank();
  const Nozzle& nozzle = nozzles_[inlet];
  const double first = born_[inlet];
  const double last = nozzle.born_by(time_ + dt_);
  if (static_cast<double>(next_id + scenery.births.size()) + last - first > most_ids(scene_)) {
    throw SimulationError(fmt::format("at {:g} s the inlets have used up all {:g} particle ids; use larger cells",
                                      time_, most_ids(scene_)));
  }
  const int shape = scenery.ranges.force_fields + inlet;
  const Rigid& start = start_frames_[shape];
  const Rigid end = frame_of(shape, time_ + dt_);
  const ivec3 home = block_around(tank.to_cells(start.position), tank);
  ShapeView solids(tank, layout_.meshes(), scenery, home, at_start);
  const double flight = (nozzle.speed() + top_acceleration() * dt_) * dt_ / tank.cell;
  solids.gather(0, scenery.ranges.solids,
                scenery.shapes[shape].bound + scenery.shapes[shape].travel + static_cast<float>(flight) + 2);
  const auto in_home = [&](const dvec3& world) {
    return confine(solids.home_walls, tank.to_cells(world) - dvec3(solids.home_cell));
  };
  for (auto particle = static_cast<std::uint64_t>(first); particle < static_cast<std::uint64_t>(last); ++particle) {
    const double age = std::clamp(time_ + dt_ - nozzle.birth_time(particle), 0.0, dt_);
    const dvec3 place = nozzle.birthplace(particle);
    const dvec3 jet = glm::slerp(end.rotation, start.rotation, age / dt_) * dvec3(0, 0, nozzle.speed());
    dvec3 ahead =
        place * (scene_.solver.method == Method::sph && scenery.shapes[shape].radius > 0 ? double{stream_widening} : 1);
    const vec3 behind = tank.to_cells(start(place - dvec3(0, 0, tank.cell / 2))) - dvec3(solids.home_cell);
    if (solids.is_backed(in_home(start(place + dvec3(0, 0, tank.cell / 4))), behind))
      ahead.z = scene_.solver.method == Method::sph ? tank.cell / 4 : nozzle.head_start(particle, dt_);
    vec3 target = in_home(end(ahead) + age * (jet + scenery.gravity * (age + dt_) / 2.0));
    vec3 velocity = jet + (end(place) - start(place)) / dt_ + age * scenery.gravity;
    solids.collide(in_home(start(place)), target, velocity);
    const ivec3 block = block_around(dvec3(solids.home_cell) + dvec3(target), tank);
    const vec3 position = glm::clamp(target - vec3((block - home) * block_side), 0.0F, last_position);
    scenery.births.push_back({block, position, velocity, static_cast<uint>(next_id + scenery.births.size())});
  }
  born_[inlet] = std::max(first, last);
}

SolidState Choreography::solid(int solid) const {
  const Rigid pose = pose_now(solid);
  const double rate = dt_ > 0 ? 1 / dt_ : 0;
  Screw motion{(pose.position - start_poses_[solid].position) * rate,
               rotation_vector(pose.rotation * glm::conjugate(start_poses_[solid].rotation)) * rate};
  if (const int body = kinematics_.body_of(solid); body != no_solid) motion = bodies_.velocity_at(body, pose.position);
  if (stand_ins_.contains(solid)) motion = stand_ins_.at(solid).velocity_at(pose.position);
  const Screw& impulse = stand_ins_.contains(solid) ? stand_ins_.at(solid).impulse() : impulses_[solid];
  return {to_vec3(pose.position),   to_quaternion(pose.rotation), to_vec3(motion.linear),  to_vec3(motion.angular),
          kinematics_.moves(solid), to_vec3(impulse.linear),      to_vec3(impulse.angular)};
}

std::vector<SolidState> Choreography::solids() const {
  std::vector<SolidState> states(scenery_->ranges.solids);
  for (int i = 0; i < std::ssize(states); ++i) states[i] = solid(i);
  return states;
}

double Choreography::top_speed(double from, double to) const {
  double speed = 0;
  for (const Nozzle& nozzle : nozzles_) {
    if (nozzle.open_seconds(from, to) > 0) speed = std::max(speed, nozzle.speed());
  }
  for (const PlacedShape& shape : scenery_->shapes) {
    if (shape.body >= 0 && dt_ > 0) speed = std::max(speed, shape.travel * layout_.tank().cell / dt_);
  }
  return speed;
}

double Choreography::travel(double from, double to) const {
  // Uneven, so that no swing or whole turn can hide between them.
  constexpr std::array shares{0.13, 0.37, 0.66, 1.0};
  double furthest = 0;
  for (const int shape : movers_) {
    double way = 0;
    Rigid before = frame_of(shape, from);
    for (const double share : shares) {
      const Rigid after = frame_of(shape, glm::mix(from, to, share));
      way += travel_between(scenery_->shapes[shape], before, after, layout_.tank());
      before = after;
    }
    furthest = std::max(furthest, way);
  }
  return furthest;
}

}  // namespace upwell
