#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "interruption.hpp"
#include "options.hpp"
#include "progress.hpp"
#include "upwell/remesh.hpp"

namespace upwell::cli {
namespace {

struct SurfaceArguments {
  std::string bake;
  std::optional<std::string> out;
  std::string frames = ":";
  bool quiet = false;
  RemeshOptions options;
};

ExitStatus mesh_again(const SurfaceArguments& arguments) {
  if (arguments.out == "") throw InputError("the meshes' folder has no name; give one with --out, or leave that out");
  const FrameRange range = read_range(arguments.frames);
  RemeshOptions options = arguments.options;
  options.folder = arguments.out.value_or(arguments.bake);
  options.first_frame = range.first;
  options.last_frame = range.last;
  Progress progress(arguments.quiet);
  options.on_frame = [&progress](int frame, int last) { progress.show(frame, last, "meshed"); };
  options.on_warning = [&progress](const std::string& text) { progress.say("warning: " + text); };
  const RemeshResult result = remesh(arguments.bake, options, ask_before_interrupting());
  const std::string written = fmt::format("{} mesh{} to {}", result.frames, result.frames == 1 ? "" : "es",
                                          (options.folder / "surface").string());
  if (result.interrupted) {
    progress.say("Interrupted after writing " + written);
    return interrupted;
  }
  if (!arguments.quiet) progress.say(fmt::format("Wrote {} in {}", written, progress.elapsed()));
  return done;
}

}  // namespace

Command add_surface_command(CLI::App& app) {
  const auto arguments = std::make_shared<SurfaceArguments>();
  CLI::App& command = *app.add_subcommand("surface", "Mesh a bake's particles again, with other [surface] settings");
  command.add_option("bake", arguments->bake, "The folder of a bake with output.particles")->required();
  add_set_option(command, arguments->options.overrides);
  command.add_option("--frames", arguments->frames, "The first and the last frame, or one frame")->type_name("A:B");
  command.add_option("--out", arguments->out, "A folder for a new bake; by default this one's meshes are replaced")
      ->type_name("DIR");
  add_world_options(command, arguments->options.world);
  command.add_flag("--quiet", arguments->quiet, "Print only warnings and errors");
  return {&command, [arguments] { return mesh_again(*arguments); }};
}

}  // namespace upwell::cli
