#pragma once

#include "base/parallel.hpp"
#include "solver/layout.hpp"
#include "upwell/world.hpp"
#include "vulkan/entry.hpp"

namespace upwell {

/// Meshes particles that no world holds, such as those of a bake, as a world of their scene would.
class ParticleMesher {
 public:
  /// The scene must be valid, and outlive this.
  ParticleMesher(const Scene& scene, const WorldOptions& options);

  /// With the scene's `[surface]`, and its solids at these poses. Throws an `InputError` for liquid that cannot be
  /// of this scene.
  SurfaceMesh mesh(const Particles& particles, const SavedLiquid& interior, std::span<const SolidState> solids) const;

 private:
  ParticleMesher(const Scene& scene, const World& empty);

  const Scene& scene_;
  ThreadPool pool_;
  /// Null on the CPU.
  std::shared_ptr<vulkan::Gpu> gpu_;
  std::shared_ptr<const Layout> layout_;
};

}  // namespace upwell
