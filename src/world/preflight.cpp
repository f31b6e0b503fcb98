#include "world/preflight.hpp"

#include <fmt/format.h>

#include "cpu/cpu_backend.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "solver/seeding.hpp"
#include "solver/step.hpp"
#include "world/machine.hpp"

namespace upwell {
namespace {

/// A mesh this many times the domain's size was probably saved in other units.
constexpr double oversize = 20;
constexpr double most_openness = 0.02;

std::string describe(const Bounds& bounds) {
  const auto point = [](const dvec3& p) { return fmt::format("[{:.4g}, {:.4g}, {:.4g}]", p.x, p.y, p.z); };
  return fmt::format("{} to {}", point(bounds.low), point(bounds.high));
}

/// The share of a mesh's area that is not balanced by faces that point the other way: 0 if it is closed.
double openness(const TriangleMesh& mesh) {
  dvec3 sum(0);
  double total = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const dvec3 first = to_glm(mesh.vertices[a]);
    const dvec3 area = glm::cross(to_glm(mesh.vertices[b]) - first, to_glm(mesh.vertices[c]) - first);
    sum += area;
    total += glm::length(area);
  }
  return total > 0 ? glm::length(sum) / total : 1;
}

/// Empty if the shape seems to be what was meant.
std::string shape_slip(const Shape& shape, const Region& region, const Tank& tank) {
  const Bounds domain = tank.world_bounds();
  if (const auto* mesh = std::get_if<Mesh>(&shape.geometry)) {
    const double size = largest(region.bounds().size());
    if (size > oversize * largest(domain.size())) {
      return fmt::format(
          "is {:.4g} m across, {:.0f} times as large as the domain; if its file is in millimetres, set scale = 0.001",
          size, size / largest(domain.size()));
    }
    if (size < tank.cell) {
      return fmt::format("is {:.4g} m across, smaller than a cell of {:.4g} m; check its scale", size, tank.cell);
    }
    if (openness(mesh->data()) > most_openness) {
      return "has large holes or flipped faces, so what is inside it is a guess; close it, or copy it again if its "
             "file was cut off";
    }
  }
  if (region.bounds().overlaps(domain)) return {};
  return fmt::format("lies outside the domain: it spans {}, and the domain {}; check its position and scale",
                     describe(region.bounds()), describe(domain));
}

}  // namespace

double require_memory(const Scene& scene, const Layout& layout) {
  const SeedEstimate seeds = estimate_seeds(layout);
  const double bytes = cpu::expected_bytes(scene.solver.method, seeds.particles, seeds.blocks);
  const double limit = memory_limit();
  const char* key = scene.domain.cell ? "domain.cell" : "domain.resolution";
  if (bytes > limit) {
    // A fifth is kept spare for the splash.
    const double cell = layout.tank().cell * std::cbrt(bytes / (0.8 * limit));
    const double resolution = largest(to_glm(scene.domain.size)) / cell;
    refuse(scene, key,
           fmt::format("gives about {:.2g} particles, which need {:.1f} GB of memory, but there are {:.1f} GB; try {}",
                       seeds.particles, bytes / 1e9, limit / 1e9,
                       scene.domain.cell ? fmt::format("cell = {:.2g}", cell)
                                         : fmt::format("resolution = {:.0f}", resolution)));
  }
  if (seeds.particles > limits::particles) {
    refuse(scene, key,
           fmt::format("gives about {:.2g} particles, but the limit is {:g}; use larger cells", seeds.particles,
                       limits::particles));
  }
  return bytes;
}

std::vector<std::string> find_warnings(const Scene& scene, const Layout& layout,
                                       std::span<const std::uint64_t> seeded) {
  const Tank& tank = layout.tank();
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& key, const std::string& text) {
    if (!text.empty()) warnings.push_back(about(scene, key, text));
  };
  for (std::size_t i = 0; i < scene.solids.size(); ++i) {
    warn(item_key("solid", i), shape_slip(scene.solids[i].shape, layout.solids()[i], tank));
  }
  if (scene.liquids.empty()) warn("liquid", "there is none, so every frame will be empty; add a [[liquid]] table");
  for (std::size_t i = 0; i < scene.liquids.size(); ++i) {
    warn(item_key("liquid", i), shape_slip(scene.liquids[i].shape, layout.liquids()[i], tank));
    if (seeded[i] > 0) continue;
    warn(item_key("liquid", i), fmt::format("seeds no particle; it must be at least {:.4g} m thick somewhere in the "
                                            "domain, outside solids and later liquids",
                                            tank.cell / 2));
  }
  for (std::size_t i = 0; i < scene.probes.size(); ++i) {
    if (tank.holds(scene.probes[i].kind, tank.to_cells(to_glm(scene.probes[i].position)))) continue;
    warn(item_key("probe", i) + ".position",
         fmt::format("lies outside the domain, which spans {}, and will read 0", describe(tank.world_bounds())));
  }
  if (scene.time.step && scene.sources.contains("time.cfl"))
    warn("time.cfl", "has no effect beside time.step; keep one");
  if (scene.solver.method != Method::flip && scene.sources.contains("solver.flip_ratio")) {
    warn("solver.flip_ratio", "has no effect unless solver.method is \"flip\"");
  }
  const double frame = scene.time.frame_seconds();
  if (scene.time.step && frame / count_substeps(frame, 0, scene.time, tank) > gravity_step_limit(tank)) {
    warn("time.step",
         fmt::format("is above {:.3g} s, beyond which waves of this cell size are unstable; shorten or remove it",
                     gravity_step_limit(tank)));
  }
  return warnings;
}

}  // namespace upwell
