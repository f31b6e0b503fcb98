#include "options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

namespace upwell::cli {

void add_set_option(CLI::App& command, Overrides& overrides) {
  command.add_option("--set", overrides, "Override a key of the scene; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_world_options(CLI::App& command, WorldOptions& world) {
  static const std::map<std::string, BackendKind> backends{
      {"auto", BackendKind::automatic}, {"cpu", BackendKind::cpu}, {"vulkan", BackendKind::vulkan}};
  command
      .add_option_function<std::string>(
          "--backend", [&world](const std::string& name) { world.backend = backends.at(name); },
          "What to simulate on; auto takes a hardware GPU if there is one")
      ->check(CLI::IsMember(backends));
  command.add_option("--device", world.device, "A Vulkan device, by its number in `upwell devices`")->type_name("N");
  command.add_flag("--float-pairs", world.float_pairs, "Solve as on a GPU without 64-bit floats");
  command.add_option("--threads", world.threads, "By default one for each core")->type_name("N");
}

FrameRange read_range(const std::string& text) {
  const auto number = [&text](std::string_view digits) -> std::optional<int> {
    int value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (digits.empty() && !text.empty()) return std::nullopt;
    if (error == std::errc() && end == digits.end() && value >= 0) return value;
    throw InputError(
        fmt::format("--frames {}: write the first and the last frame, as in 10:20, 10: or :20, or one frame", text));
  };
  const std::size_t colon = text.find(':');
  return {number(text.substr(0, colon)).value_or(0), number(text.substr(colon + 1))};
}

}  // namespace upwell::cli
