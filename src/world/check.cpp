#include "upwell/check.hpp"

#include <numeric>

#include "scene/messages.hpp"
#include "solver/seeding.hpp"
#include "world/preflight.hpp"

namespace upwell {
namespace {

template <class Item>
void list_meshes(const std::string& list, const std::vector<Item>& items, const std::vector<Region>& regions,
                 std::vector<MeshSummary>& meshes) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto* mesh = std::get_if<Mesh>(&items[i].shape.geometry);
    if (mesh == nullptr) continue;
    const Bounds& bounds = regions[i].bounds();
    meshes.push_back({items[i].name.empty() ? item_key(list, i) : list + "." + items[i].name,
                      mesh->data().triangles.size(),
                      {to_vec3(bounds.low), to_vec3(bounds.high)}});
  }
}

}  // namespace

SceneSummary check(const Scene& scene) {
  validate(scene);
  const Layout layout(scene);
  const Tank& tank = layout.tank();
  SceneSummary summary{.cell = tank.cell, .cells = {tank.cells.x, tank.cells.y, tank.cells.z}};
  summary.expected_bytes = static_cast<std::uint64_t>(require_memory(scene, layout));
  const std::vector<std::uint64_t> seeded = seed_liquids(scene, layout, [](const ivec3&, std::span<const Particle>) {});
  summary.particles = std::reduce(seeded.begin(), seeded.end());
  list_meshes("liquid", scene.liquids, layout.liquids(), summary.meshes);
  list_meshes("solid", scene.solids, layout.solids(), summary.meshes);
  summary.warnings = find_warnings(scene, layout, seeded);
  return summary;
}

}  // namespace upwell
