/// `upwell::io`: meshing a bake's particles again, without simulating (docs/remeshing.md).
#pragma once

#include <optional>

#include "upwell/io.hpp"

namespace upwell {

struct RemeshOptions {
  /// Only keys of `[surface]`, such as "surface.detail=2". The others keep the values of the bake's scene.
  Overrides overrides;
  /// Becomes a bake of its own, without particles. If empty, the bake's own meshes are replaced.
  std::filesystem::path folder;
  int first_frame = 0;
  /// By default the last that there is.
  std::optional<int> last_frame;
  WorldOptions world;
  /// Called once a frame is meshed.
  std::function<void(int frame, int last_frame)> on_frame;
  std::function<void(const std::string& warning)> on_warning;
};

struct RemeshResult {
  /// Meshes written.
  int frames = 0;
  bool interrupted = false;
  /// Whether all of the folder's meshes now have these settings, which its scene.toml then gives.
  bool uniform = false;
};

/// Several threads, processes or machines may work on one bake and one folder at once. A folder that a run is baking
/// into is only read. However this ends, each mesh is a whole one, and says in its header how it was made.
RemeshResult remesh(const std::filesystem::path& bake, const RemeshOptions& options, const std::stop_token& stop = {});

}  // namespace upwell
