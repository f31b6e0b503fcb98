#include <fmt/format.h>

#include <set>

#include "scene/checker.hpp"
#include "scene/kinematics.hpp"
#include "scene/messages.hpp"
#include "scene/validation.hpp"

namespace upwell {
namespace {

/// Checks a list's length and names, and calls `check_item(checker, item)` for each item.
template <class Item, class CheckItem>
void validate_list(const Scene& scene, const std::string& list, const std::vector<Item>& items, CheckItem check_item) {
  require_few_items(scene, list, items.size());
  std::set<std::string> names;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Checker check(scene, item_key(list, i));
    const std::string name = std::is_same_v<Item, Probe> ? probe_name(scene, i) : items[i].name;
    check.require(name.empty() || names.insert(name).second, "name",
                  fmt::format("\"{}\" is taken by an earlier {}; choose another", name, list));
    check_item(check, items[i]);
  }
}

void validate_liquid(const Checker& check, const Liquid& liquid) {
  validate_shape(check, liquid.shape);
  check.vector("velocity", liquid.velocity, -limits::speed, limits::speed);
  check.vector("angular_velocity", liquid.angular_velocity, -limits::speed, limits::speed);
  if (liquid.connected_to) check.vector("connected_to", *liquid.connected_to);
}

void validate_body(const Checker& check, const Solid& solid) {
  if (solid.density) check.positive("density", *solid.density);
  if (solid.mass) check.positive("mass", *solid.mass);
  check.require(!solid.density || !solid.mass, "mass", "and density are both given; keep one");
  check.require(!is_free(solid) || !solid.motion, "motion",
                fmt::format("and {} are both given, but a solid either follows a motion or is a free body; keep one",
                            solid.density ? "density" : "mass"));
  if (!solid.hinge) return;
  check.require(is_free(solid), "hinge", "holds only a free body; add density or mass");
  check.vector("hinge.point", solid.hinge->point);
  check.direction("hinge.axis", solid.hinge->axis, "the line to turn about, such as [0, 0, 1]");
}

void validate_solid(const Checker& check, const Solid& solid) {
  validate_shape(check, solid.shape);
  check.require(solid.name != "domain", "name", "\"domain\" is the name of the tank itself; choose another");
  check.require(!solid.shell || !solid.shape.inverted, "shell",
                "and inverted are both true; keep shell for a thin wall, or inverted for all that is outside");
  validate_body(check, solid);
  check.number("contact_angle", solid.contact_angle, 0, 180);
  if (solid.color) check.vector("color", *solid.color, 0, 1);
  if (solid.motion) validate_motion(check, *solid.motion, solid.shape.position);
}

void validate_spring(const Checker& check, const Spring& spring) {
  for (const SpringEnd& end : spring.between) {
    if (const auto* point = std::get_if<Vec3>(&end)) check.vector("between", *point);
  }
  check.number("stiffness", spring.stiffness, 0, limits::magnitude);
  check.number("damping", spring.damping, 0, limits::magnitude);
  check.require(spring.stiffness > 0 || spring.damping > 0, "stiffness",
                "and damping are both 0, so the spring does nothing; give N/m, such as stiffness = 200");
  if (spring.length) check.number("length", *spring.length, 0, limits::magnitude);
}

void validate_inlet(const Checker& check, const Inlet& inlet) {
  check.vector("position", inlet.position);
  check.require(inlet.radius || inlet.size, "radius", "is missing; give radius, or size = [width, height]");
  check.require(!inlet.radius || !inlet.size, "size", "and radius are both given; keep one");
  if (inlet.radius) check.positive("radius", *inlet.radius);
  if (inlet.size) {
    for (const double side : *inlet.size) check.positive("size", side);
  }
  check.vector("velocity", inlet.velocity, -limits::speed, limits::speed);
  check.direction("velocity", inlet.velocity, "the stream's, such as [2, 0, 0]");
  check.number("start", inlet.start, 0, limits::magnitude);
  if (inlet.stop) {
    check.number("stop", *inlet.stop, 0, limits::magnitude);
    check.require(*inlet.stop >= inlet.start, "stop",
                  fmt::format("is {}, but must not be before start, which is {}", *inlet.stop, inlet.start));
  }
  if (inlet.motion) validate_motion(check, *inlet.motion, inlet.position);
}

void validate_drain(const Checker& check, const Drain& drain) { validate_shape(check, drain.shape); }

void validate_force_field(const Checker& check, const ForceField& field) {
  if (field.shape) validate_shape(check, *field.shape);
  check.vector("acceleration", field.acceleration);
  const Attract attract = field.attract.value_or(Attract());
  check.vector("attract.point", attract.point);
  check.number("attract.strength", attract.strength, -limits::magnitude, limits::magnitude);
  const Vortex vortex = field.vortex.value_or(Vortex());
  check.vector("vortex.point", vortex.point);
  check.direction("vortex.axis", vortex.axis, "the line to swirl about, such as [0, 1, 0]");
  check.number("vortex.strength", vortex.strength, -limits::magnitude, limits::magnitude);
  check.require(field.acceleration != Vec3() || attract.strength != 0 || vortex.strength != 0, "",
                "has no effect; give an acceleration, or an attract or a vortex with a strength, that is not 0");
}

void validate_probe(const Checker& check, const Probe& probe) {
  check.vector("position", probe.position);
  check.require(probe.name != "time", "name", "\"time\" is the first column of probes.csv; choose another");
}

}  // namespace

void require_few_items(const Scene& scene, const std::string& list, std::size_t count) {
  if (count > limits::items)
    refuse(scene, list, fmt::format("has {} items, but the limit is {}", count, limits::items));
}

void validate_items(const Scene& scene) {
  validate_list(scene, "liquid", scene.liquids, validate_liquid);
  validate_list(scene, "solid", scene.solids, validate_solid);
  validate_list(scene, "spring", scene.springs, validate_spring);
  validate_list(scene, "inlet", scene.inlets, validate_inlet);
  validate_list(scene, "drain", scene.drains, validate_drain);
  validate_list(scene, "force_field", scene.force_fields, validate_force_field);
  validate_list(scene, "probe", scene.probes, validate_probe);
}

}  // namespace upwell
