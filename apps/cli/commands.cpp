#include "commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "interruption.hpp"
#include "progress.hpp"

namespace upwell::cli {
namespace {

namespace fs = std::filesystem;

Example find_example(const std::string& name, const char* what) {
  std::vector<std::string_view> names;
  for (const Example& example : examples()) {
    if (name.empty() || name == example.name) return example;
    names.push_back(example.name);
  }
  throw InputError(fmt::format("there is no {} \"{}\"; the examples are {}", what, name, fmt::join(names, ", ")));
}

EarlierBake earlier_bake(const RunArguments& arguments) {
  if (arguments.resume) return EarlierBake::resume;
  if (arguments.overwrite) return EarlierBake::overwrite;
  return arguments.out ? EarlierBake::refuse : EarlierBake::keep_as_previous;
}

/// A bake's folder has all that is needed to go on with it, so it may stand for the scene, as may its scene.toml.
void take_scene_from_bake(SceneArguments& scene, RunArguments& arguments) {
  const auto is_bake = [](const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / "upwell-files.txt", unreadable);
  };
  const fs::path path = scene.name;
  const bool is_folder = !path.empty() && is_bake(path);
  if (!arguments.resume) {
    // An example keeps its name, whatever folders there are.
    if (!is_folder || is_example(scene.name)) return;
    throw InputError(fmt::format("{} is a bake; go on with it by adding --resume, or bake {} anew", scene.name,
                                 (path / "scene.toml").string()));
  }
  if (is_folder) scene.name = (path / "scene.toml").string();
  const fs::path file = scene.name;
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  if (!arguments.out && file.filename() == "scene.toml" && is_bake(folder)) arguments.out = folder.string();
}

}  // namespace

bool is_example(const std::string& name) { return std::ranges::count(examples(), name, &Example::name) > 0; }

bool is_scene_file(const SceneArguments& arguments) {
  const fs::path path = arguments.name;
  return path.has_parent_path() || path.has_extension() || fs::is_regular_file(path);
}

std::string scene_name(const SceneArguments& arguments) {
  if (!is_scene_file(arguments)) return std::string(find_example(arguments.name, "scene file or example").name);
  const fs::path path = arguments.name;
  // It becomes a folder's name.
  return (path.stem() == "." || path.stem() == ".." ? path.filename() : path.stem()).string();
}

NamedScene open_scene(const SceneArguments& arguments) {
  const std::string name = scene_name(arguments);
  if (is_scene_file(arguments) && is_example(arguments.name))
    fmt::print(stderr, "warning: the file {} here is read in place of the example of that name\n", name);
  return {name, is_scene_file(arguments)
                    ? read_scene_file(arguments.name, arguments.overrides)
                    : parse_scene_file(find_example(name, "example").text, name, arguments.overrides)};
}

std::string describe(const Vec3& v) { return fmt::format("[{:.4g}, {:.4g}, {:.4g}]", v.x, v.y, v.z); }

std::string frame_count(int frames) { return fmt::format("{} frame{}", frames, frames == 1 ? "" : "s"); }

ExitStatus run_scene(SceneArguments scene, RunArguments arguments) {
  take_scene_from_bake(scene, arguments);
  const auto [name, file] = open_scene(scene);
  Progress progress(arguments.quiet);
  const int last = file.scene().time.last_frame();
  const BakeOptions options{
      .folder = arguments.out.value_or("out/" + name),
      .earlier = earlier_bake(arguments),
      .world = arguments.world,
      .audit = arguments.audit,
      .on_frame =
          [&](int frame, const FrameStats& stats) {
            if (frame == 0 && arguments.resume && !arguments.quiet)
              progress.say("There is no checkpoint to go on from, so the bake starts at frame 0");
            progress.show(frame, last, fmt::format("{} particles", stats.particles));
          },
      .on_warning = [&progress](const std::string& text) { progress.say("warning: " + text); },
  };
  const BakeResult result = bake(file, options, ask_before_interrupting());
  const Profile& profile = result.profile;
  if (profile.capped_solves > 0) {
    progress.say(fmt::format("warning: {} solves were capped", profile.capped_solves));
  }
  if (result.interrupted) {
    progress.say(fmt::format("Interrupted after writing {} to {}{}", frame_count(result.frames),
                             options.folder.string(), result.frames > 0 ? "; add --resume to go on" : ""));
    return interrupted;
  }
  if (result.failed_audits > 0) {
    throw SimulationError(fmt::format("{} of {} solves failed their audit; see audit.csv in {}", result.failed_audits,
                                      result.audited_solves, options.folder.string()));
  }
  if (!arguments.quiet && result.frames == result.kept_frames) {
    progress.say(
        fmt::format("The bake in {} is finished, with {}", options.folder.string(), frame_count(result.frames)));
  } else if (!arguments.quiet) {
    if (arguments.audit) progress.say(fmt::format("Audited {} solves, and all are sound", result.audited_solves));
    const std::string kept =
        result.kept_frames > 0 ? fmt::format(", after the {} that were there", result.kept_frames) : "";
    progress.say(fmt::format("Baked {} to {} in {}{}", frame_count(result.frames - result.kept_frames),
                             options.folder.string(), progress.elapsed(), kept));
  }
  return done;
}

void check_scene(const SceneArguments& scene) {
  const SceneFile file = open_scene(scene).file;
  const SceneSummary summary = check(file.scene());
  fmt::print("cells      {}, each {:.4g} m\n", fmt::join(summary.cells, " x "), summary.cell);
  fmt::print("particles  {}\n", summary.particles);
  fmt::print("frames     0 to {}\n", file.scene().time.last_frame());
  fmt::print("memory     about {:.0f} MB\n", std::ceil(static_cast<double>(summary.expected_bytes) / 1e6));
  for (const MeshSummary& mesh : summary.meshes) {
    fmt::print("mesh       {}: {} triangles, from {} to {}\n", mesh.item, mesh.triangles, describe(mesh.bounds.min),
               describe(mesh.bounds.max));
    for (const std::string& finding : mesh.findings) fmt::print("             {}\n", finding);
  }
  fmt::print("warnings   {}\n", summary.warnings.size());
  std::fflush(stdout);
  for (const std::string& warning : summary.warnings) fmt::print(stderr, "warning: {}\n", warning);
}

void print_examples(const std::string& name) {
  if (!name.empty()) {
    fmt::print("{}", find_example(name, "example").text);
    return;
  }
  for (const Example& example : examples()) fmt::print("{:<14} {}\n", example.name, example.summary);
}

void print_devices() {
  const std::vector<Device> all = devices();
  fmt::print("cpu       {}, {} threads\n", all.front().name, all.front().threads);
  if (all.size() == 1) fmt::print("vulkan    no device was found\n");
  for (const Device& device : std::span(all).subspan(1)) {
    const auto say = [](const char* verb, std::string_view what) { fmt::print("          {} {}\n", verb, what); };
    fmt::print("vulkan {}  {}: {}, {:.1f} GB\n", device.index, device.name, device.kind,
               static_cast<double>(device.memory_bytes) / 1e9);
    if (!device.driver.empty()) say("driver", device.driver);
    if (!device.lacks.empty()) {
      say("cannot run Upwell: it lacks", fmt::to_string(fmt::join(device.lacks, ", ")));
      continue;
    }
    say("has", "all that Upwell needs");
    say(device.has_doubles ? "has" : "lacks",
        device.has_doubles ? "64-bit floats" : "64-bit floats, so it solves with pairs of floats");
    say(device.has_timestamps ? "has" : "lacks", "timestamps, for the time by stage");
    if (device.kind == "software") say("is used", "only with --backend vulkan or --device");
  }
}

}  // namespace upwell::cli
