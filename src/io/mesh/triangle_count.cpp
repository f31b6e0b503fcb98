#include "io/mesh/triangle_count.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/mesh/cut_off.hpp"
#include "io/motion/gltf_file.hpp"
#include "scene/limits.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

/// Those that start with `word`, in either case, and a space.
std::uint64_t count_lines(std::istream& file, std::string_view word) {
  std::uint64_t count = 0;
  for (std::string line; std::getline(file >> std::ws, line);) {
    if (line.size() <= word.size() || (line[word.size()] != ' ' && line[word.size()] != '\t')) continue;
    if (lower_case(line.substr(0, word.size())) == word) ++count;
  }
  return count;
}

}  // namespace

void require_few_triangles(std::uint64_t count) {
  if (count <= limits::triangles) return;
  throw InputError(
      fmt::format("has {} triangles, but the limit is {}; simplify it, or export less", count, limits::triangles));
}

std::uint64_t count_triangles(const GltfFile& file) {
  std::uint64_t count = 0;
  for (const nlohmann::json& mesh : file.list("meshes")) {
    for (const nlohmann::json& primitive : mesh.value("primitives", nlohmann::json::array())) {
      nlohmann::json accessors = primitive.value("attributes", nlohmann::json::object());
      if (primitive.contains("indices")) accessors["indices"] = primitive["indices"];
      std::uint32_t corners = 0;
      for (const nlohmann::json& index : accessors)
        corners =
            std::max(corners, file.list("accessors").at(index.get<std::size_t>()).at("count").get<std::uint32_t>());
      count += corners / 3;
    }
  }
  return count;
}

std::uint64_t count_faces(const fs::path& path) {
  // A face takes at least two bytes.
  const std::uintmax_t size = size_to_read(path);
  if (size <= 2 * limits::triangles || size > limits::mesh_bytes) return 0;
  std::ifstream file(path, std::ios::binary);
  const std::string extension = lower_extension(path);
  if (extension == ".ply") return faces_in_ply_header(file);
  if (extension == ".obj") return count_lines(file, "f");
  std::string header(stl_header_bytes, '\0');
  file.read(header.data(), std::ssize(header));
  if (binary_stl_size(header)) return (size - stl_header_bytes) / stl_triangle_bytes;
  return count_lines(file, "facet");
}

}  // namespace upwell::io
