#include "pictures.hpp"

#include <fmt/format.h>

#include "interruption.hpp"
#include "options.hpp"
#include "progress.hpp"
#include "upwell/render.hpp"
#include "viewer/viewer.hpp"

namespace upwell::cli {
namespace {

/// A bare word that names both a folder and an example is the folder only if that holds a bake.
[[maybe_unused]] bool is_bake(const std::filesystem::path& name) {
  return std::filesystem::is_directory(name) &&
         (!is_example(name.string()) || std::filesystem::exists(name / "frames.csv"));
}

}  // namespace

ExitStatus render_scene([[maybe_unused]] const SceneArguments& scene, [[maybe_unused]] const RenderArguments& arguments,
                        [[maybe_unused]] const WorldOptions& world) {
#ifdef UPWELL_WITH_RENDER
  FilmOptions options{.world = world, .video_only = arguments.video_only};
  const FrameRange range = read_range(arguments.frames);
  options.first_frame = range.first;
  options.last_frame = range.last;
  Progress progress(arguments.quiet);
  options.on_frame = [&progress](int frame, int last) { progress.show(frame, last, "drawn"); };
  options.on_warning = [&progress](const std::string& text) { progress.say("warning: " + text); };
  const auto film_into = [&](const std::filesystem::path& parent, const auto& source) {
    options.folder = arguments.out.value_or(parent / "render");
    return film(source, options, ask_before_interrupting());
  };
  FilmResult result;
  if (is_bake(scene.name)) {
    result = film_into(scene.name, BakeReader(scene.name, scene.overrides));
  } else {
    const auto [name, file] = open_scene(scene);
    result = film_into("out/" + name, file.scene());
  }
  const std::string count = fmt::format("{} to {}", frame_count(result.frames), options.folder.string());
  if (result.interrupted) {
    progress.say(arguments.video_only ? "Interrupted" : "Interrupted after writing " + count);
    return interrupted;
  }
  if (!arguments.quiet) {
    if (!arguments.video_only) progress.say(fmt::format("Rendered {} in {}", count, progress.elapsed()));
    if (!result.video.empty()) progress.say("The video is " + result.video.string());
  }
  return done;
#else
  throw InputError("this build has no renderer; configure it with -DUPWELL_BUILD_RENDER=ON");
#endif
}

void view_scene([[maybe_unused]] const SceneArguments& scene, [[maybe_unused]] const WorldOptions& world) {
#ifdef UPWELL_WITH_VIEWER
  if (is_bake(scene.name)) return viewer::view_bake(scene.name, scene.overrides, world);
  viewer::view_scene(
      {scene_name(scene), is_scene_file(scene) ? scene.name : "", [scene] { return open_scene(scene).file.scene(); }},
      world);
#else
  throw InputError("this build has no viewer; configure it with -DUPWELL_BUILD_VIEWER=ON");
#endif
}

}  // namespace upwell::cli
