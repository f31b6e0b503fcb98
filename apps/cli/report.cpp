#include "upwell/report.hpp"

#include <CLI/CLI.hpp>

#include "interruption.hpp"
#include "options.hpp"
#include "progress.hpp"
#include "upwell/render.hpp"

namespace upwell::cli {
namespace {

struct ReportArguments {
  std::string bake;
  std::optional<std::string> out;
  int pictures = ReportOptions().pictures;
  bool sketch = false;
  std::optional<int> device;
  bool quiet = false;
};

ExitStatus report_on(const ReportArguments& arguments) {
  if (arguments.out == "") throw InputError("the report has no name; give one with --out, or leave that out");
  Progress progress(arguments.quiet);
  ReportOptions options{.file = arguments.out.value_or(""),
                        .pictures = arguments.pictures,
                        .on_warning = [&progress](const std::string& text) { progress.say("warning: " + text); }};
#ifdef UPWELL_WITH_RENDER
  if (!arguments.sketch) options.painter = report_painter({.device = arguments.device});
#endif
  const ReportResult result = write_report(arguments.bake, options, ask_before_interrupting());
  if (result.interrupted) {
    progress.say("Interrupted before writing " + result.file.string());
    return interrupted;
  }
  if (!arguments.quiet) progress.say("The report is " + result.file.string());
  return done;
}

}  // namespace

Command add_report_command(CLI::App& app) {
  const auto arguments = std::make_shared<ReportArguments>();
  CLI::App& command = *app.add_subcommand("report", "Write one HTML page with a bake's pictures, plots and warnings");
  command.add_option("bake", arguments->bake, "The bake's folder")->required();
  command.add_option("--out", arguments->out, "By default report.html in that folder")->type_name("FILE");
  command.add_option("--pictures", arguments->pictures, "How many frames to show")
      ->type_name("N")
      ->capture_default_str();
  command.add_flag("--sketch", arguments->sketch, "Sketch the frames that render/ lacks, without the renderer");
  command.add_option("--device", arguments->device, "The Vulkan device that draws, by its number in `upwell devices`")
      ->type_name("N");
  command.add_flag("--quiet", arguments->quiet, "Print only warnings and errors");
  return {&command, [arguments] { return report_on(*arguments); }};
}

}  // namespace upwell::cli
