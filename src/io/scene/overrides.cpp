#include "io/scene/overrides.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/nesting.hpp"
#include "io/scene/keys.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

/// A table whose one entry, "value", has `override_source` as its source.
toml::table parse_value(const std::string& text) {
  try {
    return toml::parse("value = " + text, override_source);
  } catch (const toml::parse_error& error) {
    if (text.empty() || std::string_view("[{\"'").find(text.front()) != std::string_view::npos) {
      throw InputError(fmt::format("the value is not TOML: {}", error.description()));
    }
    toml::table word = toml::parse("value = ''", override_source);
    word["value"].ref<std::string>() = text;
    return word;
  }
}

/// Steps into the item of a list that `key` starts with, as "solid.rock." or "solid[0].", and removes that from `key`.
toml::table& enter_item(toml::table& scene, const std::string& list, std::string& key) {
  toml::table* found = nullptr;
  std::size_t matched = 0;
  std::vector<std::string> choices;
  for (std::size_t i = 0; scene[list][i].is_table(); ++i) {
    toml::table* item = scene[list][i].as_table();
    const std::string name = (*item)["name"].value_or("");
    choices.push_back(name.empty() ? item_key(list, i) : fmt::format("{}.{}", list, name));
    for (const std::string& prefix : {item_key(list, i) + ".", choices.back() + "."}) {
      if (!key.starts_with(prefix) || prefix.size() <= matched) continue;
      found = item;
      matched = prefix.size();
    }
  }
  if (choices.empty()) throw InputError(fmt::format("the scene has no [[{}]]", list));
  if (found == nullptr)
    throw InputError(fmt::format("names no key inside any {}; the scene has {}", list, fmt::join(choices, ", ")));
  key.erase(0, matched);
  return *found;
}

/// Setting one of several keys that exclude each other drops the others.
void drop_rivals(toml::table& table, const std::string& key) {
  for (const Words& group : {Words{"cell", "resolution"}, Words{"cfl", "step"}, Words{"density", "mass"},
                             Words{"radius", "size"}, geometry_keys()}) {
    if (std::ranges::find(group, key) == group.end()) continue;
    for (const std::string& rival : group) {
      if (rival != key) table.erase(rival);
    }
  }
}

/// Steps into a table, which is made if need be, or into one of a list, as "motion[1]".
toml::table& enter_table(toml::table& outer, const std::string& name) {
  drop_rivals(outer, name);
  if (!name.ends_with(']')) outer.insert(name, toml::parse("", override_source));
  toml::table* inner = name.ends_with(']') ? outer.at_path(name).as_table() : outer[name].as_table();
  if (inner == nullptr) {
    throw InputError(fmt::format("{} is no table; set all of {}", name, name.substr(0, name.find('['))));
  }
  return *inner;
}

void assign(std::string key, toml::table value, toml::table& scene) {
  toml::table* table = &scene;
  for (const std::string& list : list_keys()) {
    if (table == &scene && (key.starts_with(list + ".") || key.starts_with(list + "[")))
      table = &enter_item(scene, list, key);
  }
  for (std::size_t dot = 0; (dot = key.find('.')) != std::string::npos; key.erase(0, dot + 1)) {
    table = &enter_table(*table, key.substr(0, dot));
  }
  drop_rivals(*table, key);
  value["value"].visit([&](auto& node) { table->insert_or_assign(key, std::move(node)); });
}

}  // namespace

void apply_override(const std::string& assignment, toml::table& scene) {
  try {
    const std::size_t sign = assignment.find('=');
    const std::string key = trimmed(assignment.substr(0, sign));
    if (sign == std::string::npos || key.empty()) throw InputError("write KEY=VALUE, such as solver.method=flip");
    if (std::ranges::count(key, '.') >= limits::nesting || too_deep_at(assignment.substr(sign)))
      throw InputError(fmt::format("keys or lists are nested deeper than the limit of {}", limits::nesting));
    assign(key, parse_value(trimmed(assignment.substr(sign + 1))), scene);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", override_source, assignment, error.what()));
  }
}

}  // namespace upwell::io
