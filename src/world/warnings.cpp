#include "world/warnings.hpp"

#include <fmt/format.h>

#include <numeric>

#include "scene/messages.hpp"
#include "solver/step.hpp"
#include "world/nozzle.hpp"

namespace upwell {
namespace {

/// A mesh this many times the domain's size was probably saved in other units.
constexpr double oversize = 20;
/// Holes up to this share of a mesh's area leave little doubt about its inside.
constexpr double most_openness = 0.03;

std::string describe(const Bounds& bounds) {
  const auto point = [](const dvec3& p) { return fmt::format("[{:.4g}, {:.4g}, {:.4g}]", p.x, p.y, p.z); };
  return fmt::format("{} to {}", point(bounds.low), point(bounds.high));
}

/// Empty unless the inside of a mesh is a guess. Faults that were repaired are findings, and no cause for a warning.
std::string mesh_doubt(const Region& region, bool may_be_shell) {
  if (region.shell()) return {};
  const MeshReport& report = region.mesh()->report;
  const bool open = report.holes > 0 && report.openness > most_openness;
  if (!open && report.has_volume) return {};
  if (open && report.parts == 1 && may_be_shell) {
    return "is one open sheet, so what is inside it is a guess; set shell = true if only its surface is solid, or "
           "close its holes";
  }
  const char* otherwise = may_be_shell ? ", or set shell = true if only its surface is solid" : "";
  if (!report.has_volume) return fmt::format("encloses nothing; give it a thickness{}", otherwise);
  return fmt::format("has large holes, so what is inside it is a guess; close them{}", otherwise);
}

/// Empty if the shape seems to be what was meant.
std::string shape_slip(const Region& region, const Tank& tank, bool moves, bool may_be_shell = false) {
  const Bounds domain = tank.world_bounds();
  if (region.mesh()) {
    const double size = largest(region.bounds().size());
    if (size > oversize * largest(domain.size())) {
      return fmt::format(
          "is {:.4g} m across, {:.0f} times as large as the domain; if its file is in millimetres, set scale = 0.001",
          size, size / largest(domain.size()));
    }
    if (size < tank.cell) {
      return fmt::format("is {:.4g} m across, smaller than a cell of {:.4g} m; check its scale", size, tank.cell);
    }
    if (std::string doubt = mesh_doubt(region, may_be_shell); !doubt.empty()) return doubt;
  }
  if (moves || region.inverted() || region.bounds().overlaps(domain)) return {};
  return fmt::format("lies outside the domain: it spans {}, and the domain {}; check its position and scale",
                     describe(region.bounds()), describe(domain));
}

/// Whether a free body starts beyond a wall.
bool is_stranded(const Solid& solid, const Region& region, const Domain& domain, const Tank& tank) {
  const Bounds inside = tank.world_bounds();
  for (int side = 0; side < 6 && is_free(solid); ++side) {
    const int axis = side / 2;
    const bool beyond =
        side % 2 == 0 ? region.bounds().high[axis] < inside.low[axis] : region.bounds().low[axis] > inside.high[axis];
    if (beyond && std::ranges::count(domain.open, static_cast<Side>(side)) == 0) return true;
  }
  return false;
}

/// Empty unless a closed domain gets more liquid than it has room for.
std::string overflow(const Scene& scene, const Tank& tank, std::span<const std::uint64_t> seeded) {
  if (!scene.drains.empty() || !scene.domain.open.empty()) return {};
  auto particles = static_cast<double>(std::reduce(seeded.begin(), seeded.end()));
  for (const Inlet& inlet : scene.inlets) particles += Nozzle(inlet, tank).born_by(scene.time.duration);
  const double volume = particles * tank.particle_volume();
  const double room = scene.domain.size.x * scene.domain.size.y * scene.domain.size.z;
  if (volume <= room) return {};
  return fmt::format(
      "brings the liquid to {:.3g} m³, but the domain holds {:.3g} m³, so it will be compressed; open a side with "
      "domain.open, add a drain, or set stop",
      volume, room);
}

std::string inlet_slip(const Scene& scene, const Layout& layout, int index) {
  const Inlet& inlet = scene.inlets[index];
  const Tank& tank = layout.tank();
  const Nozzle nozzle(inlet, tank);
  if (nozzle.born_by(scene.time.duration) == 0 && inlet.start < scene.time.duration) {
    return fmt::format("delivers less than one particle of {:.3g} m³; make it larger or faster, or use smaller cells",
                       tank.particle_volume());
  }
  if (inlet.motion || layout.kinematics().moves(layout.kinematics().find(inlet.parent))) return {};
  const Rigid frame =
      layout.kinematics().inlet_pose(index, 0) * layout.frame_of(layout.scenery().ranges.force_fields + index);
  const dvec3 ahead = tank.to_cells(frame({0, 0, tank.cell / 2}));
  if (tank.inner.squared_distance(ahead) > 0) {
    return fmt::format(
        "is outside the domain or faces out of it, so its liquid starts at the nearest side; the domain spans {}",
        describe(tank.world_bounds()));
  }
  return layout.solid_distance(ahead) < 0
             ? "is inside a solid, or faces into one; put it on the solid's surface or clear of it"
             : "";
}

std::string empty_liquid(const Liquid& liquid, const Tank& tank) {
  return fmt::format(
      "seeds no particle; it must be at least {:.4g} m thick somewhere in the domain, outside solids and later "
      "liquids{}",
      tank.cell / 2, liquid.connected_to ? ", and connected_to must be in it or straight above it" : "");
}

class Warnings {
 public:
  Warnings(const Scene& checked, const Layout& placed) : scene(checked), layout(placed), tank(placed.tank()) {}

  void about_shapes(std::span<const std::uint64_t> seeded, bool running) {
    const Kinematics& kinematics = layout.kinematics();
    const auto carried = [&](const auto& item) { return kinematics.moves(kinematics.find(item.parent)); };
    for (int i = 0; i < std::ssize(scene.solids); ++i) {
      warn(item_key("solid", i),
           shape_slip(layout.solids()[i], tank,
                      kinematics.moves(i) && !is_stranded(scene.solids[i], layout.solids()[i], scene.domain, tank),
                      true));
    }
    if (!running && scene.liquids.empty() && scene.inlets.empty() && layout.scenery().bodies.empty()) {
      warn("liquid", "there is none, so every frame will be empty; add a [[liquid]] or an [[inlet]] table");
    }
    for (std::size_t i = 0; i < scene.liquids.size(); ++i) {
      warn(item_key("liquid", i), shape_slip(layout.liquids()[i], tank, false));
      if (seeded[i] == 0) warn(item_key("liquid", i), empty_liquid(scene.liquids[i], tank));
    }
    for (int i = 0; i < std::ssize(scene.inlets); ++i) warn(item_key("inlet", i), inlet_slip(scene, layout, i));
    if (!scene.inlets.empty()) warn(item_key("inlet", scene.inlets.size() - 1), overflow(scene, tank, seeded));
    for (std::size_t i = 0; i < scene.drains.size(); ++i) {
      warn(item_key("drain", i), shape_slip(layout.drains()[i], tank, carried(scene.drains[i])));
    }
    for (std::size_t i = 0; i < scene.force_fields.size(); ++i) {
      warn(item_key("force_field", i), shape_slip(layout.force_fields()[i], tank, carried(scene.force_fields[i])));
    }
  }

  void about_options() {
    for (std::size_t i = 0; i < scene.probes.size(); ++i) {
      if (layout.scenery().probes[i].in_tank) continue;
      warn(item_key("probe", i) + ".position",
           fmt::format("lies outside the domain, which spans {}, and will read 0", describe(tank.world_bounds())));
    }
    if (scene.solver.method != Method::flip && scene.sources.contains("solver.flip_ratio")) {
      warn("solver.flip_ratio", "has no effect unless solver.method is \"flip\"");
    }
    for (const char* key : {"solver.density_error", "solver.search"}) {
      if (scene.solver.method != Method::sph && scene.sources.contains(key))
        warn(key, "has no effect unless solver.method is \"sph\"");
    }
    const dvec3 thin(glm::equal(tank.cells, ivec3(1)));
    if (scene.solver.method != Method::sph && tank.gravity != dvec3(0) && tank.gravity * thin == tank.gravity) {
      warn("domain.size", "is one cell high, so the liquid has no depth to make it spread; use smaller cells");
    }
  }

  void about_step(double spring_limit) {
    if (!scene.time.step) return;
    const double frame = scene.time.frame_seconds();
    const double step = frame / count_substeps(frame, *scene.time.step);
    if (scene.sources.contains("time.cfl")) warn("time.cfl", "has no effect beside time.step; keep one");
    const double stable = gravity_step_limit(scene.solver.method, tank.cell, glm::length(tank.gravity));
    if (step > stable) {
      warn("time.step",
           fmt::format("is above {:.3g} s, beyond which waves of this cell size are unstable; shorten or remove it",
                       stable));
    }
    if (step > spring_limit) {
      warn("time.step",
           fmt::format("is above {:.3g} s, so the stiffest spring swings with a wrong period; shorten or remove it",
                       spring_limit));
    }
  }

  void about_material() {
    for (const char* key : {"whitewater.amount", "whitewater.max_particles"}) {
      if (!scene.whitewater.enabled && scene.sources.contains(key) && !scene.sources.contains("whitewater.enabled"))
        warn(key, "has no effect without whitewater.enabled = true");
    }
    for (std::size_t i = 0; i < scene.solids.size(); ++i) {
      if (scene.solids[i].contact_angle != 90 && scene.material.surface_tension == 0)
        warn(item_key("solid", i) + ".contact_angle", "has no effect without a material.surface_tension or preset");
    }
    // Molten metals reach 2.5 N/m.
    if (const double tension = scene.material.surface_tension; tension > 10) {
      warn("material.surface_tension",
           fmt::format("is {:g} N/m, far above any real liquid's; if that is in mN/m, write {:g}", tension,
                       tension / 1000));
    }
  }

  std::vector<std::string> found;

 private:
  void warn(const std::string& key, const std::string& text) {
    if (!text.empty()) found.push_back(about(scene, key, text));
  }

  const Scene& scene;
  const Layout& layout;
  const Tank& tank;
};

}  // namespace

std::vector<std::string> find_warnings(const Scene& scene, const Layout& layout, std::span<const std::uint64_t> seeded,
                                       double spring_limit, bool running) {
  Warnings warnings(scene, layout);
  warnings.about_shapes(seeded, running);
  warnings.about_options();
  warnings.about_step(spring_limit);
  warnings.about_material();
  return warnings.found;
}

}  // namespace upwell
