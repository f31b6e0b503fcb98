/// A scene file as a whole, and its single tables in the order of docs/scenes.md.
#include <fmt/format.h>

#include <sstream>

#include "io/nesting.hpp"
#include "io/scene/items.hpp"
#include "io/scene/keys.hpp"
#include "io/scene/overrides.hpp"
#include "io/scene/setting.hpp"
#include "scene/limits.hpp"
#include "upwell/io.hpp"

namespace upwell::io {
namespace {

constexpr int scene_version = 1;

void read_domain(const TableReader& root, Domain& domain) {
  const TableReader table =
      root.table("domain", {"size", "origin", "cell", "resolution", "up", "gravity", "open", "slip"});
  domain.size = table.require<Vec3>("size", "[2, 1, 1] under [domain]");
  table.read("origin", domain.origin);
  table.read("cell", domain.cell);
  table.read("resolution", domain.resolution);
  table.choose("up", domain.up);
  table.read("gravity", domain.gravity);
  table.choose("open", domain.open);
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

void read_material(const TableReader& root, Material& material) {
  const TableReader table = root.table("material", {"preset", "density", "viscosity", "surface_tension", "absorption",
                                                    "refractive_index", "look", "color"});
  if (table.has("preset")) {
    Preset preset{};
    table.choose("preset", preset);
    material = material_of(preset);
  }
  table.read("density", material.density);
  table.read("viscosity", material.viscosity);
  table.read("surface_tension", material.surface_tension);
  table.read("absorption", material.absorption);
  table.read("refractive_index", material.refractive_index);
  table.choose("look", material.look);
  table.read("color", material.color);
}

void read_options(const TableReader& root, Scene& scene) {
  const TableReader solver =
      root.table("solver", {"method", "tolerance", "max_iterations", "pressure", "density_iterations", "flip_ratio",
                            "adaptive", "density_error", "search"});
  solver.choose("method", scene.solver.method);
  solver.choose("pressure", scene.solver.pressure);
  solver.choose("adaptive", scene.solver.adaptive);
  solver.read("tolerance", scene.solver.tolerance);
  solver.read("max_iterations", scene.solver.max_iterations);
  solver.read("density_iterations", scene.solver.density_iterations);
  solver.read("flip_ratio", scene.solver.flip_ratio);
  solver.read("density_error", scene.solver.density_error);
  solver.choose("search", scene.solver.search);

  const TableReader whitewater = root.table("whitewater", {"enabled", "amount", "max_particles"});
  whitewater.read("enabled", scene.whitewater.enabled);
  whitewater.read("amount", scene.whitewater.amount);
  whitewater.read("max_particles", scene.whitewater.max_particles);

  const TableReader surface = root.table("surface", {"detail", "smoothing", "overlap"});
  surface.read("detail", scene.surface.detail);
  surface.read("smoothing", scene.surface.smoothing);
  surface.read("overlap", scene.surface.overlap);

  const TableReader output = root.table("output", {"surface", "particles", "vdb", "checkpoint_every"});
  output.read("surface", scene.output.surface);
  output.read("particles", scene.output.particles);
  output.read("vdb", scene.output.vdb);
  output.read("checkpoint_every", scene.output.checkpoint_every);
}

void read_picture(const TableReader& root, Scene& scene) {
  const TableReader camera = root.table("camera", {"position", "target", "fov"});
  camera.read("position", scene.camera.position);
  camera.read("target", scene.camera.target);
  camera.read("fov", scene.camera.fov);

  const TableReader render = root.table("render", {"style", "size", "samples", "shape", "max_speed", "sun"});
  render.choose("style", scene.render.style);
  render.read("size", scene.render.size);
  render.read("samples", scene.render.samples);
  render.choose("shape", scene.render.shape);
  render.read("max_speed", scene.render.max_speed);
  render.read("sun", scene.render.sun);
}

toml::table parse_toml(std::string_view text, const std::string& name) {
  if (const std::optional<int> line = too_deep_at(text))
    throw InputError(
        fmt::format("{}:{}: keys or lists are nested deeper than the limit of {}", name, *line, limits::nesting));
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
  const Words tables{"version", "domain",     "time",   "solver", "material",
                     "surface", "whitewater", "output", "camera", "render"};
  const TableReader root(document, "", joined(tables, list_keys()), scene);
  int version = scene_version;
  root.read("version", version);
  read_domain(root, scene.domain);
  read_time(root, scene.time);
  read_material(root, scene.material);
  read_options(root, scene);
  read_picture(root, scene);
  Shelf shelf(path.parent_path(), scene, inputs);
  read_items(root, shelf, scene);
  validate(scene);

  document.insert_or_assign("version", version);
  std::ostringstream text;
  text << toml::toml_formatter(document, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

}  // namespace

Scene Setting::read(std::string_view items, const Overrides& overrides) const {
  toml::table document = parse_toml(items, "");
  const Vec3& size = scene_.domain.size;
  document.insert("domain", toml::table{{"size", toml::array{size.x, size.y, size.z}}});
  document.insert("time", toml::table{{"duration", scene_.time.duration}});
  for (const std::string& assignment : overrides) apply_override(assignment, document);
  Scene scene = scene_;
  std::map<std::string, std::string> inputs;
  read_scene(std::move(document), "", scene, inputs);
  return scene;
}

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
