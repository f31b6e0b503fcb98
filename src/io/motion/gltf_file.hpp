#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "base/math.hpp"
#include "io/files.hpp"

namespace upwell::io {

/// These throw an `InputError`, worded to follow the file's name.
[[noreturn]] void refuse_damaged(const std::string& sign);
[[noreturn]] void refuse_damaged(const nlohmann::json::exception& error);
[[noreturn]] void refuse_missing(const fs::path& needed);

/// The JSON and the accessors of a .gltf or .glb file. Assimp reads animations too, but drops their interpolation.
class GltfFile {
 public:
  /// `files` holds the file at `path`, and gets each buffer's file that is read.
  GltfFile(const fs::path& path, std::map<fs::path, std::string>& files);

  /// A top-level array, such as "nodes". One that is left out is empty.
  const nlohmann::json& list(const std::string& name) const;

  /// The elements of an accessor of `width` numbers each, padded with zeros.
  std::vector<glm::dvec4> read_accessor(std::size_t index, int width);

 private:
  std::string_view buffer(std::size_t index);

  fs::path folder_;
  std::map<fs::path, std::string>& files_;
  nlohmann::json json_;
  /// A GLB's own buffer.
  std::string_view binary_;
  std::map<std::size_t, std::string> decoded_;
};

}  // namespace upwell::io
