#include "io/scene/shelf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/mesh/import.hpp"
#include "io/motion/csv_motion.hpp"
#include "scene/limits.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

void require_file_name(const std::string& name) {
  if (name.empty()) throw InputError("is empty; name a file, or remove the key");
}

}  // namespace

const Shelf::KeptMesh& Shelf::mesh(const std::string& name, const NodeChoice& node) {
  require_file_name(name);
  const std::tuple key(name, node.name, node.animated);
  if (const auto known = meshes_.find(key); known != meshes_.end()) return known->second;
  ImportedMesh imported = import_mesh(folder_, name, scene_.domain.up, node);
  const std::string name_in_bake = imported.files.empty() ? name : keep(std::move(imported.files), absolute(name));
  return meshes_.emplace(key, KeptMesh{Mesh(std::move(imported.mesh)), name_in_bake}).first->second;
}

Shelf::KeptMotion Shelf::motion(const std::string& name, AnimationOptions options) {
  require_file_name(name);
  const fs::path path = folder_ / utf8_path(name);
  const std::string extension = lower_extension(path);
  if (!is_gltf(path) && extension != ".csv" && extension != ".tsv" && extension != ".txt") {
    throw InputError(fmt::format("{} has no known motion format; save it as .csv, .glb or .gltf", path.string()));
  }
  std::map<fs::path, std::string> files;
  const std::string& bytes = files[absolute(name)] =
      read_file(path, is_gltf(path) ? limits::mesh_bytes : limits::table_bytes);
  options.up = scene_.domain.up;
  options.frame_seconds = scene_.time.frame_seconds();
  try {
    Animation animation = is_gltf(path) ? read_gltf_motion(absolute(name), files, options)
                                        : Animation{read_csv_motion(bytes, options.placement)};
    return {std::move(animation), keep(std::move(files), absolute(name))};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}", path.string(), error.what()));
  }
}

std::string Shelf::keep(std::map<fs::path, std::string> files, const fs::path& main) {
  // Files that refer to each other keep their places under the deepest folder that holds them all.
  fs::path root = main.parent_path();
  if (std::ranges::any_of(files, [&root](const auto& file) { return file.first.root_name() != root.root_name(); }))
    throw InputError("refers to a file on another drive; copy that beside it, or export a .glb");
  const auto outside = [&root](const auto& file) { return *file.first.lexically_relative(root).begin() == ".."; };
  while (std::ranges::any_of(files, outside)) root = root.parent_path();

  fs::path home = "inputs";
  const auto place = [&](const fs::path& path) { return utf8_text(home / path.lexically_relative(root)); };
  const auto taken = [&](const auto& file) {
    const auto kept = inputs_.find(place(file.first));
    return kept != inputs_.end() && kept->second != file.second;
  };
  for (int copy = 2; std::ranges::any_of(files, taken); ++copy) home = fs::path("inputs") / std::to_string(copy);
  for (auto& [path, bytes] : files) inputs_[place(path)] = std::move(bytes);
  return place(main);
}

}  // namespace upwell::io
