#include "upwell/check.hpp"

#include <fmt/format.h>

#include <numeric>

#include "bodies/bodies.hpp"
#include "scene/messages.hpp"
#include "solver/seeding.hpp"
#include "world/preflight.hpp"
#include "world/warnings.hpp"

namespace upwell {
namespace {

/// "1 hole" or "3 holes", and what became of them. Empty for none.
std::string counted(int count, const char* one, const char* many, const char* outcome = "") {
  return count == 0 ? "" : fmt::format("{} {}{}", count, count == 1 ? one : many, outcome);
}

std::vector<std::string> findings_of(const Region& region) {
  const MeshReport& report = region.mesh()->report;
  const bool solid = !region.shell();
  std::vector<std::string> findings{
      counted(report.parts > 1 ? report.parts : 0, "part", "parts"),
      counted(report.overlapping_parts, "overlapping part", "overlapping parts", ", joined"),
      counted(report.cavities, "cavity", "cavities", ", kept"),
      counted(report.inside_out_parts, "inside-out part", "inside-out parts", ", turned"),
      counted(report.flipped_faces, "flipped face", "flipped faces", ", turned"),
      counted(report.holes, "hole or crack", "holes or cracks", solid ? ", closed" : ", left open"),
      counted(report.doubled_faces, "doubled face", "doubled faces", ", dropped"),
      counted(report.degenerate_faces, "face without area", "faces without area", ", dropped"),
      counted(report.branching_edges, "edge", "edges", " of more than two faces"),
  };
  std::erase(findings, "");
  return findings;
}

/// Sums up the meshes among the items of a list.
template <class Item>
void list_meshes(const std::string& list, const std::vector<Item>& items, const std::vector<Region>& regions,
                 std::vector<MeshSummary>& meshes) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Region& region = regions[i];
    const auto* mesh = std::get_if<Mesh>(&region.geometry());
    if (mesh == nullptr) continue;
    meshes.push_back({.item = items[i].name.empty() ? item_key(list, i) : list + "." + items[i].name,
                      .triangles = mesh->data().triangles.size(),
                      .bounds = {to_vec3(region.bounds().low), to_vec3(region.bounds().high)},
                      .findings = findings_of(region)});
  }
}

}  // namespace

SceneSummary check(const Scene& scene) {
  validate(scene);
  const Layout layout(scene);
  const Tank& tank = layout.tank();
  SceneSummary summary{.cell = tank.cell, .cells = {tank.cells.x, tank.cells.y, tank.cells.z}};
  summary.expected_bytes = static_cast<std::uint64_t>(require_memory(scene, layout));
  const std::vector<std::uint64_t> seeded = seed_liquids(
      scene, layout,
      [&summary](const ivec3& /*block*/, std::span<const Particle> some) { summary.particles += some.size(); });
  list_meshes("liquid", scene.liquids, layout.liquids(), summary.meshes);
  list_meshes("solid", scene.solids, layout.solids(), summary.meshes);
  list_meshes("drain", scene.drains, layout.drains(), summary.meshes);
  list_meshes("force_field", scene.force_fields, layout.force_fields(), summary.meshes);
  const Bodies bodies(scene, tank, layout.kinematics(), layout.solids());
  summary.warnings = find_warnings(scene, layout, seeded, bodies.step_limit());
  return summary;
}

}  // namespace upwell
