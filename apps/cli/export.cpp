#include "upwell/export.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include "interruption.hpp"
#include "options.hpp"
#include "progress.hpp"

namespace upwell::cli {
namespace {

namespace fs = std::filesystem;

struct ExportArguments {
  std::string bake;
  std::vector<std::string> formats;
  std::optional<std::string> out;
  std::string frames = ":";
  bool no_particles = false;
  bool quiet = false;
  ExportOptions options;
};

constexpr const char* usd_advice =
    "USD is written by Upwell's Python package; in Upwell's source folder, run `python3 -m venv .venv && "
    ".venv/bin/pip install '.[usd]'`, and then export with .venv/bin/upwell";

/// Its first argument is what to say if there is no package. Python would also look for that in the working folder.
constexpr const char* usd_program = R"(import sys
sys.path = [folder for folder in sys.path if folder]
try:
    from upwell._export_command import main
except ModuleNotFoundError:
    print("error:", sys.argv[1], file=sys.stderr)
    sys.exit(2)
sys.exit(main(*sys.argv[2:]))
)";

/// That of the virtual environment which holds this program, or else the one on the path.
std::string python_command() {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  return !folder.empty() && fs::exists(folder.parent_path() / "pyvenv.cfg", ignored) ? folder / "python3" : "python3";
}

/// This process becomes Python, which writes all of the formats.
[[noreturn]] void hand_to_python(const ExportArguments& arguments) {
  const ExportOptions& options = arguments.options;
  const auto text = [](const auto& number) { return number ? fmt::to_string(*number) : ""; };
  std::vector<std::string> words{python_command(),
                                 "-c",
                                 usd_program,
                                 usd_advice,
                                 arguments.bake,
                                 fmt::to_string(fmt::join(arguments.formats, ",")),
                                 options.folder,
                                 fmt::to_string(options.first_frame),
                                 text(options.last_frame),
                                 text(options.first_number),
                                 text(options.voxel_size),
                                 arguments.no_particles ? "" : "particles",
                                 arguments.quiet ? "" : "progress"};
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  // The signals that this thread has blocked stay so until the package is ready for them.
  execvp(pointers.front(), pointers.data());
  throw InputError(fmt::format("there is no python3. {}", usd_advice));
}

ExitStatus run_export(ExportArguments arguments) {
  ExportOptions& options = arguments.options;
  const FrameRange range = read_range(arguments.frames);
  options.first_frame = range.first;
  options.last_frame = range.last;
  options.folder = arguments.out.value_or(fs::path(arguments.bake) / "export");
  options.particles = !arguments.no_particles;
  for (const std::string& name : arguments.formats) options.formats.insert(export_formats().at(name));
  const BakeReader bake(arguments.bake);
  if (options.formats.contains(ExportFormat::usd)) hand_to_python(arguments);

  Progress progress(arguments.quiet);
  options.on_frame = [&progress](int frame, int last) { progress.show(frame, last, "exported"); };
  options.on_warning = [&progress](const std::string& text) { progress.say("warning: " + text); };
  const ExportResult result = export_bake(bake, options, ask_before_interrupting());
  const std::string count = frame_count(result.frames);
  if (result.interrupted) {
    progress.say(fmt::format("Interrupted after writing {} to {}", count, options.folder.string()));
    return interrupted;
  }
  if (arguments.quiet) return done;
  progress.say(fmt::format("Exported {} in {}", count, progress.elapsed()));
  for (const fs::path& file : result.files) progress.say("Open " + file.string());
  return done;
}

}  // namespace

Command add_export_command(CLI::App& app) {
  const auto arguments = std::make_shared<ExportArguments>();
  CLI::App& command = *app.add_subcommand("export", "Write a bake as OpenVDB, VTK, OBJ or USD");
  command.add_option("bake", arguments->bake, "A bake's folder")->type_name("DIR")->required();
  command.add_option("--format", arguments->formats, "usd for Blender or Houdini, vtk for ParaView; may be repeated")
      ->check(CLI::IsMember(export_formats()))
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--out", arguments->out, "Gets a folder for each format; by default export/ in the bake's folder")
      ->type_name("DIR");
  command.add_option("--frames", arguments->frames, "The first and the last frame, or one frame")->type_name("A:B");
  command.add_option("--first-number", arguments->options.first_number, "The number that the first of them gets")
      ->type_name("N");
  command.add_option("--voxel-size", arguments->options.voxel_size, "For vdb; by default the mesh's cell")
      ->type_name("METRES");
  command.add_flag("--no-particles", arguments->no_particles, "Leave out the bake's particles");
  command.add_flag("--quiet", arguments->quiet, "Print only warnings and errors");
  return {&command, [arguments] { return run_export(*arguments); }};
}

}  // namespace upwell::cli
