/// The keys of a scene file, in the order of docs/scenes.md.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "io/scene/keys.hpp"
#include "io/scene/mesh_shelf.hpp"
#include "io/scene/overrides.hpp"
#include "scene/limits.hpp"
#include "upwell/io.hpp"

namespace upwell::io {
namespace {

constexpr int scene_version = 1;

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void read_domain(const TableReader& root, Domain& domain) {
  const TableReader table = root.table("domain", {"size", "origin", "cell", "resolution", "up", "gravity", "slip"});
  domain.size = table.require<Vec3>("size", "[2, 1, 1] under [domain]");
  table.read("origin", domain.origin);
  table.read("cell", domain.cell);
  table.read("resolution", domain.resolution);
  table.choose("up", {"y", "z"}, domain.up);
  table.read("gravity", domain.gravity);
  table.read("slip", domain.slip);
}

void read_time(const TableReader& root, TimeOptions& time) {
  const TableReader table = root.table("time", {"duration", "fps", "speed", "settle", "cfl", "step"});
  time.duration = table.require<double>("duration", "2 under [time]");
  table.read("fps", time.fps);
  table.read("speed", time.speed);
  table.read("settle", time.settle);
  table.read("cfl", time.cfl);
  table.read("step", time.step);
}

void read_options(const TableReader& root, Scene& scene) {
  const TableReader solver =
      root.table("solver", {"method", "tolerance", "max_iterations", "pressure", "density_iterations", "flip_ratio"});
  solver.choose("method", {"apic", "flip"}, scene.solver.method);
  solver.choose("pressure", {"multigrid", "relaxation"}, scene.solver.pressure);
  solver.read("tolerance", scene.solver.tolerance);
  solver.read("max_iterations", scene.solver.max_iterations);
  solver.read("density_iterations", scene.solver.density_iterations);
  solver.read("flip_ratio", scene.solver.flip_ratio);

  root.table("material", {"density"}).read("density", scene.material.density);

  const TableReader surface = root.table("surface", {"detail", "smoothing", "overlap"});
  surface.read("detail", scene.surface.detail);
  surface.read("smoothing", scene.surface.smoothing);
  surface.read("overlap", scene.surface.overlap);

  const TableReader output = root.table("output", {"surface", "particles"});
  output.read("surface", scene.output.surface);
  output.read("particles", scene.output.particles);
}

template <class Rod>
Rod read_rod(const TableReader& item, const std::string& key) {
  const TableReader rod = item.table(key, {"from", "to", "radius"});
  return {rod.require<Vec3>("from", "[0, 0, 0]"), rod.require<Vec3>("to", "[0, 1, 0]"),
          rod.require<double>("radius", "0.1")};
}

Mesh read_mesh(const TableReader& item, MeshShelf& meshes) {
  const auto name = item.require<std::string>("mesh", "\"rock.stl\"");
  try {
    const MeshShelf::Entry& entry = meshes.get(name);
    item.replace("mesh", entry.name_in_bake);
    return entry.mesh;
  } catch (const InputError& error) {
    const bool unread = std::string_view(error.what()).starts_with("cannot read");
    item.refuse("mesh", fmt::format("{}{}", error.what(), unread ? "; paths are relative to the scene file" : ""));
  }
}

Geometry read_geometry(const TableReader& item, MeshShelf& meshes) {
  Words given = geometry_keys();
  std::erase_if(given, [&item](const std::string& key) { return !item.has(key); });
  if (given.empty()) item.refuse("", fmt::format("has no shape; give one of {}", fmt::join(geometry_keys(), ", ")));
  if (given.size() > 1)
    item.refuse(given[1], fmt::format("and {} are both given; put each shape in a table of its own", given[0]));
  const std::string& key = given.front();
  if (key == "box") {
    const TableReader box = item.table(key, {"min", "max"});
    return Box{box.require<Vec3>("min", "[0, 0, 0]"), box.require<Vec3>("max", "[1, 1, 1]")};
  }
  if (key == "sphere") {
    const TableReader sphere = item.table(key, {"center", "radius"});
    return Sphere{sphere.require<Vec3>("center", "[0, 0, 0]"), sphere.require<double>("radius", "0.1")};
  }
  if (key == "plane") {
    const TableReader plane = item.table(key, {"point", "normal"});
    return Plane{plane.require<Vec3>("point", "[0, 0.5, 0]"), plane.require<Vec3>("normal", "[0, 1, 0]")};
  }
  if (key == "cylinder") return read_rod<Cylinder>(item, key);
  if (key == "capsule") return read_rod<Capsule>(item, key);
  return read_mesh(item, meshes);
}

Shape read_shape(const TableReader& item, MeshShelf& meshes) {
  Shape shape(read_geometry(item, meshes));
  if (item.is_number("scale")) {
    shape = shape.with_scale(item.require<double>("scale", "1"));
  } else {
    item.read("scale", shape.scale);
  }
  item.read("rotation", shape.rotation);
  item.read("position", shape.position);
  item.read("inverted", shape.inverted);
  return shape;
}

void read_lists(const TableReader& root, MeshShelf& meshes, Scene& scene) {
  const Words shape_keys = joined(geometry_keys(), {"name", "scale", "rotation", "position", "inverted"});
  for (const TableReader& item : root.list("liquid", joined(shape_keys, {"velocity", "angular_velocity"}))) {
    Liquid& liquid = scene.liquids.emplace_back(Liquid{.shape = read_shape(item, meshes)});
    item.read("name", liquid.name);
    item.read("velocity", liquid.velocity);
    item.read("angular_velocity", liquid.angular_velocity);
  }
  for (const TableReader& item : root.list("solid", joined(shape_keys, {"slip"}))) {
    Solid& solid = scene.solids.emplace_back(Solid{.shape = read_shape(item, meshes)});
    item.read("name", solid.name);
    item.read("slip", solid.slip);
  }
  for (const TableReader& item : root.list("probe", {"name", "kind", "position"})) {
    Probe& probe = scene.probes.emplace_back(Probe{.position = item.require<Vec3>("position", "[0.5, 0, 0.5]")});
    item.read("name", probe.name);
    item.choose("kind", {"height", "pressure", "speed"}, probe.kind);
  }
}

toml::table parse_toml(std::string_view text, const std::string& name) {
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {} (column {}); a scene is TOML, saved as UTF-8", name,
                                 error.source().begin.line, error.description(), error.source().begin.column));
  }
}

/// Fills in `scene` and `inputs`, and returns the text for a bake.
std::string read_scene(toml::table document, const fs::path& path, Scene& scene,
                       std::map<std::string, std::string>& inputs) {
  scene.sources[""] = path.string();
  // Before any other key, since a newer scene may have keys that this version does not know.
  if (const double version = document["version"].value_or<double>(scene_version); version != scene_version) {
    throw InputError(fmt::format("{}:{}: version: is {}, but this Upwell reads version {}; use a newer Upwell",
                                 path.string(), document["version"].node()->source().begin.line, version,
                                 scene_version));
  }
  const Words tables{"version", "domain", "time", "solver", "material", "surface", "output"};
  const TableReader root(document, "", joined(tables, list_keys()), scene);
  int version = scene_version;
  root.read("version", version);
  read_domain(root, scene.domain);
  read_time(root, scene.time);
  read_options(root, scene);
  MeshShelf meshes(path.parent_path(), scene.domain.up, inputs);
  read_lists(root, meshes, scene);
  validate(scene);

  document.insert_or_assign("version", version);
  std::ostringstream text;
  text << toml::toml_formatter(document, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

}  // namespace
}  // namespace upwell::io

namespace upwell {

SceneFile parse_scene_file(std::string_view text, const std::filesystem::path& path, const Overrides& overrides) {
  toml::table document = io::parse_toml(text, path.string());
  for (const std::string& assignment : overrides) io::apply_override(assignment, document);
  SceneFile file;
  file.text_ = io::read_scene(std::move(document), path, file.scene_, file.inputs_);
  return file;
}

SceneFile read_scene_file(const std::filesystem::path& path, const Overrides& overrides) {
  return parse_scene_file(io::read_file(path, limits::scene_bytes), path, overrides);
}

}  // namespace upwell
