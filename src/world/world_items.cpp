// The parts of `World` that add, remove and steer its items. They check their arguments, and pass them on.
#include <fmt/format.h>

#include "scene/checker.hpp"
#include "scene/messages.hpp"
#include "scene/validation.hpp"
#include "upwell/error.hpp"
#include "world/world_impl.hpp"

namespace upwell {
namespace {

const Scene no_scene;

template <class Impl, class Item>
auto add_item(Impl& world, Item item) {
  Roster next = world.roster;
  const auto id = next.add(std::move(item));
  validate(next.scene);
  world.rearrange(std::move(next));
  return id;
}

template <class Id>
std::optional<Id> id_named(const Roster& roster, List list, const std::string& name) {
  const std::optional<std::uint32_t> id = roster.id_named(list, name);
  return id ? std::optional(Id{*id}) : std::nullopt;
}

Rigid checked_pose(const Checker& check, const Pose& pose) {
  check.vector("position", pose.position);
  check.rotation("rotation", pose.rotation);
  return to_rigid(pose);
}

void validate_host_body(const HostBody& body) {
  const Checker check(no_scene, "body");
  checked_pose(check, body.pose);
  check.vector("velocity", body.velocity, -limits::speed, limits::speed);
  check.vector("angular_velocity", body.angular_velocity, -limits::speed, limits::speed);
  check.positive("mass", body.mass);
  check.vector("center_of_mass", body.center_of_mass);
  check.vector("inertia", body.inertia, 0, limits::magnitude * limits::magnitude);
  check.rotation("inertia_rotation", body.inertia_rotation);
}

/// The free body that an item is or is a part of, if it is a solid.
int free_body_of(ItemRef item, Simulation& simulation) {
  return item.list == List::solids ? simulation.choreography().kinematics().body_of(item.place) : no_solid;
}

[[noreturn]] void refuse_solid(const Scene& scene, int solid, const std::string& text) {
  const std::string& name = scene.solids[solid].name;
  throw InputError(fmt::format("{} {}", name.empty() ? item_key("solid", solid) : "the solid \"" + name + "\"", text));
}

}  // namespace

SolidId World::add(Solid solid) { return add_item(idle(), std::move(solid)); }
InletId World::add(Inlet inlet) { return add_item(idle(), std::move(inlet)); }
DrainId World::add(Drain drain) { return add_item(idle(), std::move(drain)); }
ForceFieldId World::add(ForceField field) { return add_item(idle(), std::move(field)); }
void World::add(Liquid liquid) { idle().add_liquid(std::move(liquid)); }

void World::remove(ItemId item) {
  Roster next = idle().roster;
  next.remove(next.at(item));
  impl_->rearrange(std::move(next));
}

void World::remove_liquid(const Shape& shape) {
  validate_shape(Checker(no_scene, "shape"), shape);
  idle().run([&](Simulation& simulation) {
    simulation.remove_liquid(shape);
    return true;
  });
}

bool World::has(ItemId item) const { return impl_->roster.find(item).has_value(); }
std::size_t World::place_of(ItemId item) const { return impl_->roster.at(item).place; }

std::optional<SolidId> World::find_solid(const std::string& name) const {
  return id_named<SolidId>(impl_->roster, List::solids, name);
}
std::optional<InletId> World::find_inlet(const std::string& name) const {
  return id_named<InletId>(impl_->roster, List::inlets, name);
}
std::optional<DrainId> World::find_drain(const std::string& name) const {
  return id_named<DrainId>(impl_->roster, List::drains, name);
}
std::optional<ForceFieldId> World::find_force_field(const std::string& name) const {
  return id_named<ForceFieldId>(impl_->roster, List::force_fields, name);
}

void World::set_gravity(const Vec3& acceleration) {
  Checker(no_scene, "set_gravity").vector("", acceleration);
  idle().simulation().choreography().set_gravity(to_glm(acceleration));
}

void World::set_limits(const Limits& limits) {
  validate_limits(limits);
  idle().options.limits = limits;
}

void World::switch_inlet(InletId inlet, bool open) {
  idle().simulation().choreography().switch_inlet(impl_->roster.at(inlet).place, open, time());
}

void World::set_pose(ItemId item, const Pose& pose) {
  const ItemRef found = impl_->roster.at(item);
  const Rigid target = checked_pose(Checker(no_scene, "pose"), pose);
  if (free_body_of(found, idle().simulation()) != no_solid)
    refuse_solid(scene(), found.place,
                 "moves freely, so its pose cannot be set; teleport its body, or give it no mass");
  impl_->steer([&](Simulation& simulation) { simulation.set_pose(found, target); });
}

void World::teleport(ItemId item, const Pose& pose) {
  const ItemRef found = impl_->roster.at(item);
  const Rigid target = checked_pose(Checker(no_scene, "pose"), pose);
  if (const int body = free_body_of(found, idle().simulation()); body != no_solid) {
    if (body != found.place) refuse_solid(scene(), found.place, "is a part of a free body; teleport that");
    if (scene().solids[body].hinge) refuse_solid(scene(), body, "has a hinge, so it cannot be teleported");
  }
  impl_->steer([&](Simulation& simulation) { simulation.teleport(found, target); });
}

void World::set_body(SolidId solid, const HostBody& body) {
  const int place = impl_->roster.at(solid).place;
  validate_host_body(body);
  const Solid& given = scene().solids[place];
  if (is_free(given))
    refuse_solid(scene(), place, "is a free body of Upwell's; for one of the host's, give it no mass");
  if (!given.parent.empty()) refuse_solid(scene(), place, "has a parent, but a body of the host's has none");
  if (given.shape.inverted || std::holds_alternative<Plane>(given.shape.geometry))
    refuse_solid(scene(), place, "has no end, so it cannot be a body; use a box, or a shell for a container");
  idle().steer([&](Simulation& simulation) { simulation.set_body(place, body); });
}

void World::drag_solid(SolidId solid, const Vec3& position) {
  const ItemRef found = impl_->roster.at(solid);
  Checker(no_scene, "drag_solid").vector("", position);
  if (!impl_->options.draggable && free_body_of(found, idle().simulation()) == no_solid)
    refuse_solid(scene(), found.place, "is no free body, so dragging it needs WorldOptions::draggable");
  idle().simulation().choreography().hold(found.place, to_glm(position));
}

void World::release_solid(SolidId solid) { idle().simulation().choreography().release(impl_->roster.at(solid).place); }

SolidState World::solid_state(SolidId solid) const {
  return idle().simulation().choreography().solid(impl_->roster.at(solid).place);
}

}  // namespace upwell
