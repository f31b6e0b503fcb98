#include "io/scene/items.hpp"

#include "io/scene/keys.hpp"
#include "io/scene/motion_keys.hpp"
#include "io/scene/shape_keys.hpp"
#include "scene/validation.hpp"

namespace upwell::io {
namespace {

Liquid read_liquid(const TableReader& item, Shelf& shelf) {
  Liquid liquid{.shape = read_shape(item, shelf)};
  item.read("velocity", liquid.velocity);
  item.read("angular_velocity", liquid.angular_velocity);
  item.read("connected_to", liquid.connected_to);
  return liquid;
}

Solid read_solid(const TableReader& item, Shelf& shelf) {
  // The motion comes first, since it may choose the node that the mesh is taken from.
  Solid solid{.motion = read_motion(item, shelf)};
  solid.shape = read_shape(item, shelf);
  item.read("slip", solid.slip);
  item.read("contact_angle", solid.contact_angle);
  item.read("shell", solid.shell);
  item.read("density", solid.density);
  item.read("mass", solid.mass);
  if (item.has("look")) item.choose("look", solid.look.emplace());
  item.read("color", solid.color);
  if (item.has("hinge")) {
    const TableReader hinge = item.table("hinge", {"point", "axis"});
    solid.hinge = Hinge{hinge.require<Vec3>("point", "[1, 0.5, 0.5]"), hinge.require<Vec3>("axis", "[0, 0, 1]")};
  }
  return solid;
}

Spring read_spring(const TableReader& item, Shelf& /*shelf*/) {
  Spring spring{.between = item.require<std::array<SpringEnd, 2>>("between", R"(["buoy", [0, 0, 0.5]])")};
  spring.stiffness = item.require<double>("stiffness", "200");
  item.read("damping", spring.damping);
  item.read("length", spring.length);
  return spring;
}

Inlet read_inlet(const TableReader& item, Shelf& shelf) {
  Inlet inlet{.velocity = item.require<Vec3>("velocity", "[2, 0, 0]")};
  const bool carried = item.has("motion") || item.has("parent");
  if (!carried || item.has("position")) inlet.position = item.require<Vec3>("position", "[0.1, 0.8, 0.5]");
  item.read("radius", inlet.radius);
  item.read("size", inlet.size);
  item.read("start", inlet.start);
  item.read("stop", inlet.stop);
  inlet.motion = read_motion(item, shelf);
  return inlet;
}

Drain read_drain(const TableReader& item, Shelf& shelf) { return {.shape = read_shape(item, shelf)}; }

ForceField read_force_field(const TableReader& item, Shelf& shelf) {
  ForceField field{.shape = read_optional_shape(item, shelf)};
  item.read("acceleration", field.acceleration);
  if (item.has("attract")) {
    const TableReader attract = item.table("attract", {"point", "strength"});
    field.attract = Attract{attract.require<Vec3>("point", "[1, 0.5, 0.5]"), attract.require<double>("strength", "5")};
  }
  if (item.has("vortex")) {
    const TableReader vortex = item.table("vortex", {"point", "axis", "strength"});
    field.vortex = Vortex{vortex.require<Vec3>("point", "[1, 0, 0.5]"), vortex.require<Vec3>("axis", "[0, 1, 0]"),
                          vortex.require<double>("strength", "5")};
  }
  return field;
}

Probe read_probe(const TableReader& item, Shelf& /*shelf*/) {
  Probe probe{.position = item.require<Vec3>("position", "[0.5, 0, 0.5]")};
  item.choose("kind", probe.kind);
  return probe;
}

}  // namespace

void read_items(const TableReader& root, Shelf& shelf, Scene& scene) {
  const auto read_list = [&](const std::string& list, const Words& keys, auto read_item, auto& items) {
    require_few_items(scene, list, root.array_size(list));
    for (const TableReader& table : root.list(list, joined({"name", "parent"}, keys))) {
      auto& item = items.emplace_back(read_item(table, shelf));
      table.read("name", item.name);
      table.read("parent", item.parent);
    }
  };
  const Words shape = joined(geometry_keys(), placement_keys());
  read_list("liquid", joined(shape, {"velocity", "angular_velocity", "connected_to"}), read_liquid, scene.liquids);
  read_list("solid",
            joined(shape, {"slip", "contact_angle", "shell", "motion", "interpolation", "density", "mass", "hinge",
                           "look", "color"}),
            read_solid, scene.solids);
  read_list("spring", {"between", "stiffness", "damping", "length"}, read_spring, scene.springs);
  read_list("inlet", {"position", "radius", "size", "velocity", "start", "stop", "motion", "interpolation", "node"},
            read_inlet, scene.inlets);
  read_list("drain", shape, read_drain, scene.drains);
  read_list("force_field", joined(shape, {"acceleration", "attract", "vortex"}), read_force_field, scene.force_fields);
  read_list("probe", {"kind", "position"}, read_probe, scene.probes);
}

}  // namespace upwell::io
