#include "world/preflight.hpp"

#include <fmt/format.h>

#include "cpu/cpu_backend.hpp"
#include "scene/messages.hpp"
#include "solver/owners.hpp"
#include "solver/seeding.hpp"
#include "vulkan/entry.hpp"
#include "world/machine.hpp"
#include "world/nozzle.hpp"

namespace upwell {
namespace {

/// The mesher's nodes and vertices, for liquid in the shape of a cube.
double mesher_bytes(const Scene& scene, const SeedEstimate& seeds, bool on_cpu) {
  if (!scene.output.surface) return 0;
  const double bytes_a_node = on_cpu ? 8 : 40;
  constexpr double bytes_a_vertex = 600;
  const double nodes = seeds.particles / particles_per_cell * std::pow(scene.surface.detail, 3);
  return bytes_a_node * nodes + bytes_a_vertex * 6 * std::pow(nodes, 2.0 / 3);
}

/// What is left for particles and the fine grid.
SeedEstimate without_interior(const SeedEstimate& seeds, Adaptive mode) {
  return {seeds.particles * (has_band(mode) ? 1 - seeds.deep_share : 1),
          seeds.blocks * (mode == Adaptive::full ? 1 - seeds.deep_share : 1)};
}

double inventory_bytes(const SeedEstimate& seeds, Adaptive mode) {
  const double bytes_a_coarse_cell = mode == Adaptive::off ? 0 : mode == Adaptive::full ? 400 : 240;
  return bytes_a_coarse_cell * seeds.blocks * block_cells / merged_size;
}

/// Adds what the inlets deliver in the scene's duration or, if something drains it, in one frame.
SeedEstimate with_inlets(SeedEstimate seeds, const Scene& scene, const Layout& layout) {
  double delivered = 0;
  double held = 0;
  for (const Inlet& inlet : scene.inlets) {
    const Nozzle nozzle(inlet, layout.tank());
    const double total = nozzle.born_by(scene.time.duration);
    delivered += total;
    held += layout.drains().empty() ? total : std::min(total, nozzle.rate() * scene.time.frame_seconds());
  }
  if (delivered > most_ids(scene)) {
    refuse(scene, "inlet",
           fmt::format(
               "would deliver {:.2g} particles, but the limit is {:g}; check sizes and velocities, or use larger cells",
               delivered, most_ids(scene)));
  }
  return {seeds.particles + held, seeds.blocks + held / (particles_per_cell * block_cells)};
}

}  // namespace

double require_memory(const Scene& scene, const Layout& layout, const Device& device) {
  const SeedEstimate liquid = estimate_seeds(layout);
  const SeedEstimate first = without_interior(liquid, scene.solver.adaptive);
  const SeedEstimate seeds = with_inlets(first, scene, layout);
  const char* origin = seeds.particles > 2 * first.particles ? ", most of them from the inlets" : "";
  const bool on_cpu = device.backend == "cpu";
  const double bytes = static_cast<double>(layout.meshes().bricks.size() * sizeof(FieldBrick)) +
                       mesher_bytes(scene, with_inlets(liquid, scene, layout), on_cpu) +
                       inventory_bytes(liquid, scene.solver.adaptive) +
                       (on_cpu ? cpu::expected_bytes(scene.solver.method, seeds.particles, seeds.blocks)
                               : vulkan::expected_bytes(scene.solver.method, layout, seeds.particles, seeds.blocks));
  const bool own_memory = !on_cpu && device.kind != "software";
  const double limit = own_memory ? static_cast<double>(device.memory_bytes) : memory_limit();
  const char* key = scene.domain.cell ? "domain.cell" : "domain.resolution";
  if (bytes > limit) {
    // A fifth is kept spare for the splash.
    const double cell = layout.tank().cell * std::cbrt(bytes / (0.8 * limit));
    const double resolution = largest(to_glm(scene.domain.size)) / cell;
    refuse(scene, key,
           fmt::format(
               "gives about {:.2g} particles{}, which need {:.1f} GB of memory, but {} {:.1f} GB; try {}{}",
               seeds.particles, origin, bytes / 1e9, own_memory ? device.name + " has" : "there are", limit / 1e9,
               scene.domain.cell ? fmt::format("cell = {:.2g}", cell) : fmt::format("resolution = {:.0f}", resolution),
               on_cpu ? "" : ", or the cpu back end"));
  }
  const std::size_t most = scene.solver.method == Method::sph ? vulkan::most_sph_particles : vulkan::most_particles;
  if (!on_cpu && seeds.particles > static_cast<double>(most)) {
    refuse(scene, key,
           fmt::format("gives about {:.2g} particles{}, but the vulkan back end holds at most {} million; use larger "
                       "cells or the cpu back end",
                       seeds.particles, origin, most / 1'000'000));
  }
  if (seeds.particles > most_ids(scene)) {
    refuse(scene, key,
           fmt::format("gives about {:.2g} particles, but the limit is {:g}; use larger cells", seeds.particles,
                       most_ids(scene)));
  }
  return bytes;
}

}  // namespace upwell
