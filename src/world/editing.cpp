// The parts of `Simulation` that change its scene between two substeps.
#include <fmt/format.h>

#include "scene/limits.hpp"
#include "solver/owners.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"
#include "world/eviction.hpp"
#include "world/simulation.hpp"

namespace upwell {
namespace {

/// Whether the two differ by no more than the rounding in a host's 32-bit transforms.
bool is_same_pose(const Rigid& a, const Rigid& b, double cell) {
  return glm::distance(a.position, b.position) < 1e-4 * cell &&
         glm::length(rotation_vector(a.rotation * glm::conjugate(b.rotation))) < 1e-6;
}

Liquid in_the_world(Liquid liquid, const Rigid& parent) {
  return {.shape = carried_by(parent, liquid.shape),
          .velocity = to_vec3(parent.rotation * to_glm(liquid.velocity)),
          .angular_velocity = to_vec3(parent.rotation * to_glm(liquid.angular_velocity)),
          .connected_to =
              liquid.connected_to ? std::optional(to_vec3(parent(to_glm(*liquid.connected_to)))) : std::nullopt};
}

}  // namespace

Roster Simulation::without_scoops() const {
  Roster roster = now_->roster;
  roster.scene.drains.resize(roster.scene.drains.size() - scoops_.size());
  return roster;
}

void Simulation::rearrange(Roster roster, const std::function<void(Kinematics&)>& steer) {
  require_sound();
  for (const Shape& scoop : scoops_) roster.scene.drains.push_back({.shape = scoop});
  Kinematics kinematics(roster.scene);
  roster.for_each_kept(now_->roster,
                       [&](ItemRef item, ItemRef old) { kinematics.inherit(item, choreography().kinematics(), old); });
  if (steer) steer(kinematics);
  auto next_layout = std::make_shared<const Layout>(roster.scene, std::move(kinematics), layout());
  auto next = std::make_unique<Arrangement>(std::move(roster), std::move(next_layout));
  next->choreography.inherit(choreography(), next->roster, now_->roster);
  now_ = std::move(next);
  outdate(Lag::layout);
}

void Simulation::outdate(Lag lag) {
  lag_ = std::max(lag_, lag);
  shapes_changed_ = true;
  snapshot_.reset();
}

StepReport Simulation::run_at_once(std::span<const Stage> stages) {
  failed_ = true;
  backend_->submit(stages, {.scenery = scenery_});
  StepReport report = backend_->collect();
  failed_ = false;
  return report;
}

Backend& Simulation::backend() {
  require_sound();
  if (lag_ == Lag::none) return *backend_;
  failed_ = true;
  if (lag_ == Lag::layout) backend_->set_layout(now_->layout);
  scenery_ = choreography().standstill();
  run_at_once(recut_stages);
  lag_ = Lag::none;
  return *backend_;
}

void Simulation::release_around_shapes() {
  if (!std::exchange(shapes_changed_, false) || !has_band(scene().solver.adaptive)) return;
  std::vector<Stage> stages(hand_over_stages.begin(), hand_over_stages.end());
  stages.insert(stages.end(), rebuild_stages.begin(), rebuild_stages.end());
  const StepReport report = run_at_once(stages);
  // The next substep's length still follows from the speeds that both had before.
  particles_.count = report.particles.count;
  particles_.max_speed = stats_.max_speed;
  ledger_.book(report.inventory, false);
  snapshot_.reset();
}

void Simulation::make_room_for_solids() {
  const Bounds zone = choreography().take_intrusion();
  if (!has_started() || smallest(zone.size()) < 0) return;
  const Snapshot present = snapshot();
  if (!pouring_.births().empty()) {
    const Layout standing = layout().as_it_stands(*scenery_);
    pouring_.remove(
        [&](const dvec3& point) { return zone.squared_distance(point) == 0 && standing.solid_distance(point) < 0; });
  }
  if (!zone.overlaps(present.impl_->bounds)) return;
  const auto [moves, stuck] = evict(backend_->particles(), zone, *present.impl_);
  squeezed_ += static_cast<double>(stuck) * layout().tank().particle_volume();
  if (moves.empty()) return;
  failed_ = true;
  backend_->move_particles(moves);
  run_at_once(rebuild_stages);
  snapshot_.reset();
}

void Simulation::take_over(ItemRef item, bool hosted) {
  const Kinematics& kinematics = choreography().kinematics();
  const bool is_solid = item.list == List::solids;
  if (kinematics.is_guided(item) && (!is_solid || (kinematics.host_body_of(item.place) == item.place) == hosted))
    return;
  const Rigid pose = kinematics.own_pose(item, time());
  rearrange(without_scoops(), [&](Kinematics& next) {
    next.guide(item, {pose, pose});
    if (is_solid) next.set_hosted(item.place, hosted);
  });
}

// A host may state the pose of all its solids in every frame. Those that never move stay as cheap as fixed ones.
bool Simulation::stays_at(ItemRef item, const Rigid& pose) const {
  const Kinematics& kinematics = now_->choreography.kinematics();
  return !kinematics.moves_itself(item) && is_same_pose(kinematics.own_pose(item, 0), pose, layout().tank().cell);
}

void Simulation::set_pose(ItemRef item, const Rigid& pose) {
  if (stays_at(item, pose)) return;
  take_over(item, false);
  choreography().set_pose(item, pose);
}

void Simulation::teleport(ItemRef item, const Rigid& pose) {
  const Kinematics& kinematics = choreography().kinematics();
  const int solid = item.list == List::solids ? item.place : no_solid;
  if (kinematics.body_of(solid) == no_solid) {
    if (stays_at(item, pose)) return;
    take_over(item, solid != no_solid && kinematics.host_body_of(solid) == solid);
  }
  if (choreography().teleport(item, pose)) outdate(Lag::shapes);
}

void Simulation::set_body(int solid, const HostBody& body) {
  take_over({List::solids, solid}, true);
  if (!has_started() || choreography().has_jumped(solid, body)) teleport({List::solids, solid}, to_rigid(body.pose));
  choreography().set_body(solid, body);
}

void Simulation::add_liquid(const Liquid& liquid, const std::function<void(const Layout&)>& require_room) {
  const Kinematics& kinematics = choreography().kinematics();
  const Liquid placed = in_the_world(liquid, choreography().pose_now(kinematics.find(liquid.parent)));
  const Layout seedbed = layout().as_it_stands(*choreography().standstill(), placed);
  require_room(seedbed);
  const Snapshot present = snapshot();
  const std::span<const Region> scoops =
      std::span(layout().drains()).subspan(scene().drains.size() - scoops_.size(), scoops_.size());
  const auto is_scooped = [&](const dvec3& point) {
    return std::ranges::any_of(scoops, [&](const Region& scoop) { return scoop.distance(point) < 0; });
  };
  Pouring more = pouring_;
  more.add(placed, seedbed, [&](const dvec3& point) {
    return present.impl_->is_wet(point) && !is_scooped(seedbed.tank().to_world(point));
  });
  auto staying = static_cast<std::uint64_t>(std::llround(held()));
  if (options_.limits.max_particles > 0 && !scoops.empty()) {
    release_around_shapes();
    staying -= std::ranges::count_if(backend_->particles().positions,
                                     [&](const Float3& point) { return is_scooped(to_glm(point)); });
  }
  require_within_limit(staying + more.births().size());
  if (static_cast<double>(next_id_ + more.births().size()) > most_ids(scene()))
    throw InputError(fmt::format("liquid: all {:g} particle ids are used up; reset the world", most_ids(scene())));
  pouring_ = std::move(more);
}

void Simulation::remove_liquid(const Shape& shape) {
  Roster roster = without_scoops();
  scoops_.push_back(shape);
  try {
    rearrange(std::move(roster));
  } catch (...) {
    scoops_.pop_back();
    throw;
  }
  const Region& scoop = layout().drains()[scene().drains.size() - 1];
  pouring_.remove([&](const dvec3& point) { return scoop.distance(layout().tank().to_world(point)) < 0; });
}

void Simulation::put_scoops_away() {
  while (!under_way_.empty()) end_substep();
  Roster roster = without_scoops();
  scoops_.clear();
  failed_ = false;
  rearrange(std::move(roster));
  backend();
  failed_ = true;
}

void Simulation::require_within_limit(std::uint64_t particles) const {
  const std::uint64_t most = options_.limits.max_particles;
  if (most == 0 || particles <= most) return;
  throw LimitError(fmt::format(
      "liquid: would bring the world to {} particles, but max_particles is {}; raise it, or use larger cells",
      particles, most));
}

Snapshot Simulation::snapshot() {
  if (!snapshot_) {
    const std::vector<BlockSnapshot> blocks = backend().snapshot_grid();
    std::vector<SavedStocks> stocks;
    if (scene().solver.adaptive == Adaptive::full) stocks = backend_->snapshot_inventory();
    snapshot_ = Snapshot(std::make_shared<Snapshot::Impl>(blocks, std::move(stocks), now_->layout, scenery_,
                                                          scene().material.density, time()));
  }
  return *snapshot_;
}

}  // namespace upwell
