#include "scene/messages.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "upwell/error.hpp"

namespace upwell {
namespace {

/// Of the item that a key such as "solid[2].scale" is in. It is empty if there is none, or only a `Roster`'s default.
std::string item_name(const Scene& scene, const std::string& key) {
  const std::size_t bracket = key.find('[');
  if (bracket == std::string::npos) return {};
  const std::string list = key.substr(0, bracket);
  const std::size_t index = std::strtoul(&key[bracket + 1], nullptr, 10);
  const auto name_in = [&](const auto& items) {
    return index < items.size() && !items[index].name.starts_with(list + '#') ? items[index].name : std::string();
  };
  if (list == "solid") return name_in(scene.solids);
  if (list == "inlet") return name_in(scene.inlets);
  if (list == "drain") return name_in(scene.drains);
  return list == "force_field" ? name_in(scene.force_fields) : std::string();
}

}  // namespace

std::string item_key(const std::string& list, std::size_t index) { return fmt::format("{}[{}]", list, index); }

std::string about(const Scene& scene, const std::string& key, const std::string& text) {
  std::string known = key;
  while (!known.empty() && !scene.sources.contains(known)) {
    const std::size_t cut = known.find_last_of(".[");
    known.resize(cut == std::string::npos ? 0 : cut);
  }
  const auto source = scene.sources.find(known);
  const std::string name = known.empty() ? item_name(scene, key) : "";
  return fmt::format("{}{}{}: {}", source == scene.sources.end() ? "" : source->second + ": ", key,
                     name.empty() ? "" : " of \"" + name + '"', text);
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
