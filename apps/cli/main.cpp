#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "commands.hpp"
#include "inspect.hpp"
#include "interruption.hpp"
#include "options.hpp"
#include "pictures.hpp"

namespace upwell::cli {
namespace {

void add_scene_options(CLI::App& command, SceneArguments& scene, const std::string& files = "A TOML file") {
  command.add_option("scene", scene.name, files + " or an example's name; by default the first example");
  add_set_option(command, scene.overrides);
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Upwell simulates liquid.", "upwell");
  app.set_version_flag("--version", "upwell " + version());
  app.require_subcommand(0, 1);

  SceneArguments scene;
  RunArguments arguments;
  CLI::App& run = *app.add_subcommand("run", "Bake a scene to files");
  add_scene_options(run, scene, "A TOML file, with --resume a bake's folder,");
  run.add_option("--out", arguments.out, "The bake's folder; by default out/<scene name>")->type_name("DIR");
  run.add_flag("--resume", arguments.resume, "Go on with the bake in that folder, from its checkpoint")
      ->excludes(run.add_flag("--overwrite", arguments.overwrite, "Replace a bake in that folder"));
  add_world_options(run, arguments.world);
  run.add_flag("--audit", arguments.audit, "Check a pressure solve of each frame, and save capped ones");
  run.add_flag("--quiet", arguments.quiet, "Print only warnings and errors");

  RenderArguments pictures;
  CLI::App& render = *app.add_subcommand("render", "Draw a scene or a bake as PNG frames and a video");
  add_scene_options(render, scene, "A bake's folder, a TOML file");
  render.add_option("--out", pictures.out, "By default render/ in the bake's folder, or out/<scene name>/render")
      ->type_name("DIR");
  render.add_option("--frames", pictures.frames, "The first and the last frame, or one frame")->type_name("A:B");
  render.add_flag("--video-only", pictures.video_only, "Draw nothing, and make the video from the pictures there are");
  add_world_options(render, arguments.world);
  render.add_flag("--quiet", pictures.quiet, "Print only warnings and errors");

  CLI::App& view = *app.add_subcommand("view", "Run a scene live in a window, or play a bake");
  add_scene_options(view, scene, "A bake's folder, a TOML file");
  add_world_options(view, arguments.world);

  const std::array on_bakes{add_export_command(app), add_surface_command(app), add_report_command(app)};

  CLI::App& check = *app.add_subcommand("check", "Validate a scene, and print its size and warnings");
  add_scene_options(check, scene);

  std::string example;
  CLI::App& examples = *app.add_subcommand("examples", "List the built-in scenes, or print one to start from");
  examples.add_option("name", example, "The example to print");

  const CLI::App& devices = *app.add_subcommand("devices", "List what Upwell can run on here");

  InspectArguments saved;
  CLI::App& inspect = *app.add_subcommand("inspect", "Explain a pressure solve that --audit saved");
  inspect.add_option("file", saved.file, "A file in a bake's solves/")->required();
  inspect.add_option("--matrix", saved.matrix, "Write its matrix here, in Matrix Market form")->type_name("FILE");
  inspect.add_option("--rhs", saved.rhs, "Write its right-hand side here, in the same form")->type_name("FILE");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? done : bad_input;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return bad_input;
  }
  for (const Command& command : on_bakes) {
    if (command.app == app.get_subcommands().front()) return command.run();
  }
  if (run.parsed()) return run_scene(scene, arguments);
  if (render.parsed()) return render_scene(scene, pictures, arguments.world);
  if (view.parsed()) view_scene(scene, arguments.world);
  if (check.parsed()) check_scene(scene);
  if (examples.parsed()) print_examples(example);
  if (inspect.parsed()) inspect_solve(saved);
  if (devices.parsed()) print_devices();
  if (std::fflush(stdout) != 0) throw OutputError("cannot write to standard output");
  return done;
}

ExitStatus report(const char* message, ExitStatus status) {
  std::cerr << "error: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace upwell::cli

int main(int argc, char** argv) {
  using namespace upwell::cli;
  // A limit on file size is then an error to report, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    watch_for_interruption();
    return dispatch(argc, argv);
  } catch (const upwell::InputError& error) {
    return report(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return report("out of memory; use larger cells or a lower surface.detail", failed);
  } catch (const std::exception& error) {
    return report(error.what(), failed);
  }
}
