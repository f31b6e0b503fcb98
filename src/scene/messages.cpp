#include "scene/messages.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "upwell/error.hpp"

namespace upwell {
namespace {

/// The name of the item that a key such as "solid[2].scale" is in, unless a file has that item or there is none.
/// A `Roster`'s default counts as empty.
std::optional<std::string> name_of_added_item(const Scene& scene, const std::string& key) {
  const std::size_t bracket = key.find('[');
  if (bracket == std::string::npos || scene.sources.contains(key.substr(0, key.find(']') + 1))) return std::nullopt;
  const std::size_t index = std::strtoul(&key[bracket + 1], nullptr, 10);
  std::optional<std::string> name;
  const auto look_in = [&](const std::string& list, const auto& items) {
    if (key.starts_with(list + '[') && index < items.size())
      name = items[index].name.starts_with(list + '#') ? "" : items[index].name;
  };
  look_in("liquid", scene.liquids);
  look_in("solid", scene.solids);
  look_in("spring", scene.springs);
  look_in("inlet", scene.inlets);
  look_in("drain", scene.drains);
  look_in("force_field", scene.force_fields);
  look_in("probe", scene.probes);
  return name;
}

/// With its colon, if there is any.
std::string place_of(const Scene& scene, std::string key) {
  if (const std::optional<std::string> name = name_of_added_item(scene, key))
    return name->empty() ? "" : fmt::format(R"("{}": )", *name);
  while (!key.empty() && !scene.sources.contains(key)) {
    const std::size_t cut = key.find_last_of(".[");
    key.resize(cut == std::string::npos ? 0 : cut);
  }
  const auto source = scene.sources.find(key);
  return source == scene.sources.end() ? "" : source->second + ": ";
}

}  // namespace

std::string item_key(const std::string& list, std::size_t index) { return fmt::format("{}[{}]", list, index); }

std::string about(const Scene& scene, const std::string& key, const std::string& text) {
  return fmt::format("{}{}: {}", place_of(scene, key), key, text);
}

void refuse(const Scene& scene, const std::string& key, const std::string& text) {
  throw InputError(about(scene, key, text));
}

std::string quoted_names(const std::vector<std::string>& names) {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names), 30);
  const std::string list = fmt::format(R"("{}")", fmt::join(names.begin(), names.begin() + shown, R"(", ")"));
  return shown == std::ssize(names) ? list : fmt::format("{} and {} more", list, std::ssize(names) - shown);
}

std::string probe_name(const Scene& scene, std::size_t index) {
  const std::string& name = scene.probes[index].name;
  return name.empty() ? fmt::format("probe{}", index + 1) : name;
}

}  // namespace upwell
