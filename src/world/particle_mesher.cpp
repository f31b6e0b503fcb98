#include "world/particle_mesher.hpp"

#include <fmt/format.h>

#include <map>

#include "cpu/cpu_backend.hpp"
#include "solver/owners.hpp"
#include "solver/step.hpp"
#include "upwell/error.hpp"
#include "world/access.hpp"

namespace upwell {
namespace {

std::shared_ptr<const Scenery> posed_scenery(const Layout& layout, std::span<const SolidState> solids) {
  auto scenery = std::make_shared<Scenery>(layout.scenery());
  for (int i = 0; i < std::ssize(solids); ++i) {
    if (!solids[i].moves) continue;
    const Rigid pose{to_glm(solids[i].position), to_glm(solids[i].rotation)};
    const Rigid frame = pose * layout.kinematics().start_pose(i).inverse() * layout.frame_of(i);
    place(scenery->shapes[i], frame, frame, 0, layout.tank());
  }
  return scenery;
}

/// The places of the particles in their arrays, by block.
std::map<BlockKey, std::vector<std::uint32_t>> places_by_block(const Particles& particles, const Tank& tank) {
  // In cells. Far from the origin, a float rounds a position by more than one.
  const dvec3 slack = 1.0 + (glm::abs(tank.origin) / tank.cell + tank.extent) * 1e-6;
  std::map<BlockKey, std::vector<std::uint32_t>> blocks;
  auto latest = blocks.end();
  for (std::uint32_t i = 0; i < particles.positions.size(); ++i) {
    const dvec3 cells = tank.to_cells(to_glm(particles.positions[i]));
    const bool inside = glm::all(glm::lessThan(glm::abs(cells - tank.extent / 2.0), tank.extent / 2.0 + slack));
    if (!inside || !std::isfinite(glm::length(to_glm(particles.velocities[i]))))
      throw InputError(fmt::format("particle {} is outside the domain, or not finite", particles.ids[i]));
    const BlockKey key = block_key(block_around(cells, tank));
    if (latest == blocks.end() || latest->first != key) latest = blocks.try_emplace(key).first;
    latest->second.push_back(i);
  }
  return blocks;
}

void hand_over(const Particles& particles, const Tank& tank, Backend& backend) {
  std::vector<Particle> parcel;
  for (const auto& [key, places] : places_by_block(particles, tank)) {
    const ivec3 block = block_at(key);
    const Walls walls = walls_of(tank, block);
    parcel.clear();
    for (const std::uint32_t i : places) {
      const vec3 position = tank.to_cells(to_glm(particles.positions[i])) - dvec3(block * block_side);
      parcel.push_back({.position = glm::clamp(confine(walls, position), 0.0F, last_position),
                        .velocity = to_glm(particles.velocities[i]),
                        .id = particles.ids[i]});
    }
    backend.add_particles(block, parcel);
  }
}

}  // namespace

// An empty world checks the options, and finds the device that they ask for.
ParticleMesher::ParticleMesher(const Scene& scene, const WorldOptions& options)
    : ParticleMesher(scene, World({.domain = scene.domain, .solver = scene.solver}, options)) {}

ParticleMesher::ParticleMesher(const Scene& scene, const World& empty)
    : scene_(scene), pool_(empty.device().threads), gpu_(WorldAccess::gpu(empty)) {
  pool_.run([this] { layout_ = std::make_shared<const Layout>(scene_); });
}

SurfaceMesh ParticleMesher::mesh(const Particles& particles, const SavedLiquid& interior,
                                 std::span<const SolidState> solids) const {
  for (const SavedStocks& stocks : interior.stocks) {
    if (!is_sound(stocks, layout_->tank(), scene_.solver.adaptive))
      throw InputError("its interior is of another scene");
  }
  SurfaceMesh mesh;
  pool_.run([&] {
    const std::unique_ptr<Backend> backend =
        gpu_ ? vulkan::make_backend(gpu_, scene_, layout_) : std::make_unique<cpu::CpuBackend>(scene_, layout_);
    hand_over(particles, layout_->tank(), *backend);
    backend->restore(interior);
    backend->submit(rebuild_stages, {.scenery = posed_scenery(*layout_, solids)});
    backend->collect();
    mesh = backend->build_surface(scene_.surface);
  });
  return mesh;
}

}  // namespace upwell
