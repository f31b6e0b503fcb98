#include "render/moment.hpp"

#include <algorithm>

#include "vulkan/vulkan_backend.hpp"
#include "world/access.hpp"

namespace upwell::render {
namespace {

std::vector<Rigid> poses_of(const std::vector<SolidState>& solids) {
  std::vector<Rigid> poses(solids.size());
  std::ranges::transform(solids, poses.begin(), [](const SolidState& state) {
    return Rigid{to_glm(state.position), to_glm(state.rotation)};
  });
  return poses;
}

void require_whole(const SurfaceMesh& mesh) {
  const std::size_t count = mesh.positions.size();
  const auto is_beyond = [count](const Triangle& triangle) { return std::ranges::max(triangle) >= count; };
  if (mesh.normals.size() != count || mesh.velocities.size() != count ||
      std::ranges::any_of(mesh.triangles, is_beyond)) {
    throw InputError("render: a surface needs a normal and a velocity for each position, and triangles among those");
  }
}

}  // namespace

bool draws_particles(const RenderOptions& options) {
  return options.style == Style::mesh ? options.shape != RenderShape::surface : options.style != Style::water;
}

vulkan::Buffer MomentMaker::send(const Whitewater& whitewater) {
  const auto& [particles, kinds] = whitewater;
  if (kinds.size() != particles.positions.size() || kinds.size() != particles.ids.size())
    throw InputError("render: whitewater needs a kind and an id for each position");
  if (kinds.empty()) return {};
  std::vector<vec4> flecks(kinds.size());
  for (std::size_t i = 0; i < flecks.size(); ++i) {
    const Float3& at = particles.positions[i];
    const float own = static_cast<float>(particles.ids[i] * 0x9E3779B1U >> 22) / 1024;
    flecks[i] = {at[0], at[1], at[2], static_cast<float>(std::min(kinds[i], WhitewaterKind::bubble)) + own};
  }
  return gpu_->upload(flecks);
}

Moment MomentMaker::from(const World& world, bool of_particles) {
  const std::shared_ptr<vulkan::Gpu>& own = WorldAccess::gpu(world);
  if (!own || own->context() != gpu_->context()) {
    Frame frame{.solids = world.stats().solids, .whitewater = world.whitewater()};
    if (of_particles) {
      frame.particles = world.particles();
    } else {
      frame.surface = world.surface();
    }
    return from(frame, of_particles);
  }
  auto& backend = dynamic_cast<vulkan::VulkanBackend&>(WorldAccess::backend(world));
  return {of_particles ? backend.resident_particles() : backend.resident_surface(world.scene().surface), of_particles,
          poses_of(world.stats().solids), send(world.whitewater())};
}

Moment MomentMaker::from(const Frame& frame, bool of_particles) {
  Moment moment{.of_particles = of_particles, .poses = poses_of(frame.solids), .whitewater = send(frame.whitewater)};
  if (of_particles) {
    const Particles& particles = frame.particles;
    if (particles.velocities.size() != particles.positions.size()) {
      throw InputError("render: particles need a velocity for each position");
    }
    moment.liquid = pool_.take(*gpu_, particles.positions.size(), 0);
    send(particles.positions, moment.liquid.positions);
    send(particles.velocities, moment.liquid.velocities);
    return moment;
  }
  const SurfaceMesh& mesh = frame.surface;
  require_whole(mesh);
  moment.liquid = pool_.take(*gpu_, mesh.triangles.empty() ? 0 : mesh.positions.size(), mesh.triangles.size());
  if (mesh.triangles.empty()) return moment;
  send(mesh.positions, moment.liquid.positions);
  send(mesh.normals, moment.liquid.normals);
  send(mesh.velocities, moment.liquid.velocities);
  send(mesh.triangles, moment.liquid.triangles);
  return moment;
}

}  // namespace upwell::render
