/// The commands that draw. In a build without the renderer or the viewer they say so.
#pragma once

#include "commands.hpp"

namespace upwell::cli {

struct RenderArguments {
  std::optional<std::string> out;
  /// "A:B", where either may be left out, or one number.
  std::string frames = ":";
  bool video_only = false;
  bool quiet = false;
};

/// The scene's name may also be a bake's folder.
ExitStatus render_scene(const SceneArguments& scene, const RenderArguments& arguments, const WorldOptions& world);
void view_scene(const SceneArguments& scene, const WorldOptions& world);

}  // namespace upwell::cli
