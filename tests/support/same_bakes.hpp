#pragma once

#include <algorithm>
#include <set>

#include "support/folder.hpp"

namespace upwell::test {

/// The files that are in just one of two bakes or differ, but for what holds wall times and for the scene's text.
inline std::vector<std::string> differing_files(const Folder& folder, const std::string& a, const std::string& b) {
  std::set<std::string> names;
  for (const std::string& bake : {a, b}) std::ranges::move(folder.list(bake), std::inserter(names, names.end()));
  for (const char* name :
       {"checkpoint.upw", "checkpoint.previous.upw", "report.json", "scene.toml", "upwell-files.txt"})
    names.erase(name);
  const auto content = [&folder](const std::string& name) {
    if (!std::filesystem::exists(folder / name)) return std::vector<std::string>();
    if (!name.ends_with("frames.csv")) return std::vector{folder.read(name)};
    std::vector<std::string> rows = folder.lines(name);
    for (std::string& row : rows) row.resize(row.rfind(','));
    return rows;
  };
  std::erase_if(names, [&](const std::string& name) { return content(a + "/" + name) == content(b + "/" + name); });
  return {names.begin(), names.end()};
}

}  // namespace upwell::test
