/// The options that several commands share.
#pragma once

#include <functional>

#include "commands.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's.
class App;
}

namespace upwell::cli {

/// A subcommand, and what to do if it was the one given.
struct Command {
  const CLI::App* app = nullptr;
  std::function<ExitStatus()> run;
};

/// The commands that work on a bake.
Command add_export_command(CLI::App& app);
Command add_surface_command(CLI::App& app);
Command add_report_command(CLI::App& app);

void add_set_option(CLI::App& command, Overrides& overrides);
void add_world_options(CLI::App& command, WorldOptions& world);

struct FrameRange {
  int first = 0;
  std::optional<int> last;
};

/// Reads "A:B", where either may be left out, or one number.
FrameRange read_range(const std::string& text);

}  // namespace upwell::cli
