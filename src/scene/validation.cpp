#include "scene/validation.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/tank.hpp"

namespace upwell {
namespace {

/// Checks the values of one table.
class Checker {
 public:
  Checker(const Scene& scene, std::string table) : scene_(scene), table_(std::move(table)) {}

  Checker inside(const std::string& key) const { return {scene_, table_ + "." + key}; }

  void require(bool holds, const std::string& key, const std::string& text) const {
    if (!holds) refuse(scene_, table_ + "." + key, text);
  }

  void number(const std::string& key, double value, double low, double high) const {
    if (value >= low && value <= high) return;
    require(false, key, fmt::format("is {}, but must be a number from {:g} to {:g}", value, low, high));
  }

  void positive(const std::string& key, double value) const {
    number(key, value, limits::least_length, limits::magnitude);
  }

  void vector(const std::string& key, const Vec3& v, double low = -limits::magnitude,
              double high = limits::magnitude) const {
    for (const double value : {v.x, v.y, v.z}) {
      if (value >= low && value <= high) continue;
      require(false, key,
              fmt::format("is [{}, {}, {}], but each must be a number from {:g} to {:g}", v.x, v.y, v.z, low, high));
    }
  }

 private:
  const Scene& scene_;
  std::string table_;
};

struct GeometryChecker {
  const Checker& item;

  void operator()(const Box& box) const {
    const Checker check = item.inside("box");
    check.vector("min", box.min);
    check.vector("max", box.max);
    check.require(smallest(to_glm(box.max) - to_glm(box.min)) > 0, "max", "must be greater than min on every axis");
  }
  void operator()(const Sphere& sphere) const {
    item.vector("sphere.center", sphere.center);
    item.positive("sphere.radius", sphere.radius);
  }
  void operator()(const Cylinder& cylinder) const {
    rod(item.inside("cylinder"), cylinder.from, cylinder.to, cylinder.radius);
    item.require(glm::distance(to_glm(cylinder.from), to_glm(cylinder.to)) >= limits::least_length, "cylinder.to",
                 "is the same point as from; give the centres of the two ends");
  }
  void operator()(const Capsule& capsule) const {
    rod(item.inside("capsule"), capsule.from, capsule.to, capsule.radius);
  }
  void operator()(const Plane& plane) const {
    item.vector("plane.point", plane.point);
    item.vector("plane.normal", plane.normal);
    item.require(glm::length(to_glm(plane.normal)) >= limits::least_length, "plane.normal",
                 "has no direction; give the side that stays empty, such as [0, 1, 0]");
  }
  void operator()(const Mesh& mesh) const {
    const auto& [vertices, triangles] = mesh.data();
    item.require(!triangles.empty() && triangles.size() <= limits::triangles, "mesh",
                 fmt::format("has {} triangles, but must have from 1 to {}", triangles.size(), limits::triangles));
    const auto known = [&mesh](const Triangle& t) { return std::ranges::max(t) < mesh.data().vertices.size(); };
    item.require(std::ranges::all_of(triangles, known), "mesh",
                 "has a triangle whose corner is not among its vertices");
    const auto finite = [](const Float3& v) { return std::isfinite(glm::length(to_glm(v))); };
    item.require(std::ranges::all_of(vertices, finite), "mesh", "has a vertex that is not finite; export it again");
  }

  static void rod(const Checker& check, const Vec3& from, const Vec3& to, double radius) {
    check.vector("from", from);
    check.vector("to", to);
    check.positive("radius", radius);
  }
};

void validate_shape(const Checker& item, const Shape& shape) {
  std::visit(GeometryChecker{item}, shape.geometry);
  item.vector("position", shape.position);
  item.vector("scale", shape.scale);
  item.require(smallest(glm::abs(to_glm(shape.scale))) >= limits::least_length, "scale",
               "flattens the shape; no factor may be 0");
  const auto& [x, y, z, w] = shape.rotation;
  item.require(std::isnormal(x * x + y * y + z * z + w * w), "rotation",
               "must be three finite angles in degrees, or a quaternion x y z w that is not all zeros");
}

void validate_domain(const Scene& scene) {
  const Domain& domain = scene.domain;
  const Checker check(scene, "domain");
  check.vector("size", domain.size, limits::least_length);
  check.vector("origin", domain.origin);
  if (domain.gravity) check.vector("gravity", *domain.gravity);
  check.require(domain.cell || domain.resolution, "cell", "is missing; give cell (metres) or resolution (cells)");
  check.require(!domain.cell || !domain.resolution, "cell", "and domain.resolution are both given; keep one");
  if (domain.cell) check.positive("cell", *domain.cell);
  if (domain.resolution) check.number("resolution", *domain.resolution, 1, limits::cells_per_axis);

  const char* key = domain.cell ? "cell" : "resolution";
  const dvec3 cells = to_glm(domain.size) / cell_size(domain);
  check.require(largest(cells) <= limits::cells_per_axis, key,
                fmt::format("gives {:.3g} cells along a side, but the limit is {:g}; use larger cells", largest(cells),
                            limits::cells_per_axis));
  check.require(smallest(cells) >= 1 - Tank::whole_cell_tolerance, key,
                fmt::format("gives cells of {:g} m, but the domain's shortest side is {:g} m; use smaller cells",
                            cell_size(domain), smallest(to_glm(domain.size))));
}

void validate_time(const Scene& scene) {
  const TimeOptions& time = scene.time;
  const Checker check(scene, "time");
  check.number("duration", time.duration, 0, limits::magnitude);
  check.positive("fps", time.fps);
  check.positive("speed", time.speed);
  check.number("cfl", time.cfl, 0.01, 8);
  const double frames = time.duration / time.frame_seconds();
  check.require(
      frames <= limits::frames, "duration",
      fmt::format("gives {:.3g} frames, but the limit is {:g}; shorten it or lower fps", frames, limits::frames));
  check.number("settle", time.settle, 0, std::min(limits::magnitude, limits::frames * time.frame_seconds()));
  if (time.step) check.number("step", *time.step, time.frame_seconds() / limits::substeps_per_frame, limits::magnitude);
}

void validate_solver(const Scene& scene) {
  const Checker check(scene, "solver");
  check.number("tolerance", scene.solver.tolerance, 1e-12, 1e3);
  check.number("max_iterations", scene.solver.iteration_limit(), 1, 10'000);
  check.number("density_iterations", scene.solver.density_iterations, 0, 100);
  check.number("flip_ratio", scene.solver.flip_ratio, 0, 1);
  Checker(scene, "material").positive("density", scene.material.density);
}

/// Checks a list's length and names, and calls `check_item(checker, item)` for each item.
template <class Item, class CheckItem>
void validate_list(const Scene& scene, const std::string& list, const std::vector<Item>& items, CheckItem check_item) {
  if (items.size() > limits::items) {
    refuse(scene, list, fmt::format("has {} items, but the limit is {}", items.size(), limits::items));
  }
  std::set<std::string> names;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Checker check(scene, item_key(list, i));
    const std::string name = std::is_same_v<Item, Probe> ? probe_name(scene, i) : items[i].name;
    check.require(name.empty() || names.insert(name).second, "name",
                  fmt::format("\"{}\" is taken by an earlier {}; choose another", name, list));
    check_item(check, items[i]);
  }
}

}  // namespace

int TimeOptions::last_frame() const { return static_cast<int>(std::ceil(duration / frame_seconds() - 1e-6)); }

void validate_surface(const Scene& scene, const SurfaceOptions& options) {
  const Checker check(scene, "surface");
  check.number("detail", options.detail, 0.5, 4);
  check.number("smoothing", options.smoothing, 0, 20);
  check.number("overlap", options.overlap, 0, smallest(to_glm(scene.domain.size)));
}

void validate(const Scene& scene) {
  validate_domain(scene);
  validate_time(scene);
  validate_solver(scene);
  validate_surface(scene, scene.surface);
  validate_list(scene, "liquid", scene.liquids, [](const Checker& check, const Liquid& liquid) {
    validate_shape(check, liquid.shape);
    check.vector("velocity", liquid.velocity, -limits::speed, limits::speed);
    check.vector("angular_velocity", liquid.angular_velocity, -limits::speed, limits::speed);
  });
  validate_list(scene, "solid", scene.solids, [](const Checker& check, const Solid& solid) {
    validate_shape(check, solid.shape);
    check.require(solid.name != "domain", "name", "\"domain\" is the name of the tank itself; choose another");
  });
  validate_list(scene, "probe", scene.probes, [](const Checker& check, const Probe& probe) {
    check.vector("position", probe.position);
    check.require(probe.name != "time", "name", "\"time\" is the first column of probes.csv; choose another");
  });
}

}  // namespace upwell
