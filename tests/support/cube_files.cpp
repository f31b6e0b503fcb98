#include "support/cube_files.hpp"

#include <fmt/format.h>

#include "support/measures.hpp"

namespace upwell::test {
namespace {

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string words(const auto& values) { return fmt::format("{}\n", fmt::join(values, " ")); }

std::string ply_header(const char* format) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 12\nproperty list uchar int vertex_indices\nend_header\n",
      format);
}

std::string gltf(const std::string& buffer_keys) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"translation": [0, 2, 0], "children": [1]}, {"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]},
                  {"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 144}],
    "buffers": [{"byteLength": 240)" +
         buffer_keys + "}]}";
}

std::string glb(const std::string& buffer) {
  const auto chunk = [](const std::string& kind, std::string data) {
    data.resize((data.size() + 3) / 4 * 4, ' ');
    return bytes_of(static_cast<std::uint32_t>(data.size())) + kind + data;
  };
  const std::string chunks = chunk("JSON", gltf("")) + chunk({"BIN\0", 4}, buffer);
  return "glTF" + bytes_of(2) + bytes_of(static_cast<std::uint32_t>(12 + chunks.size())) + chunks;
}

}  // namespace

std::map<std::string, std::string> cube_files() {
  const TriangleMesh cube = unit_cube();
  std::map<std::string, std::string> files{{"text.ply", ply_header("ascii")},
                                           {"binary.ply", ply_header("binary_little_endian")},
                                           {"text.stl", "solid cube\n"},
                                           {"binary.STL", fmt::format("{:80}", "solid cube") + bytes_of(12)},
                                           {"cube.gltf", gltf(R"(, "uri": "data/cube.bin")")}};
  for (const Float3& vertex : cube.vertices) {
    files["cube.obj"] += "v " + words(vertex);
    files["text.ply"] += words(vertex);
    files["binary.ply"] += bytes_of(vertex);
    files["data/cube.bin"] += bytes_of(vertex);
  }
  for (const Triangle& triangle : cube.triangles) {
    files["cube.obj"] += "f " + words(std::array{triangle[0] + 1, triangle[1] + 1, triangle[2] + 1});
    files["text.ply"] += "3 " + words(triangle);
    files["binary.ply"] += '\3' + bytes_of(triangle);
    files["data/cube.bin"] += bytes_of(triangle);
    files["text.stl"] += "facet normal 0 0 0\nouter loop\n";
    files["binary.STL"] += bytes_of(Float3{});
    for (const std::uint32_t corner : triangle) {
      files["text.stl"] += "vertex " + words(cube.vertices[corner]);
      files["binary.STL"] += bytes_of(cube.vertices[corner]);
    }
    files["text.stl"] += "endloop\nendfacet\n";
    files["binary.STL"] += bytes_of(std::uint16_t{0});
  }
  files["text.stl"] += "endsolid cube\n";
  files["cube.glb"] = glb(files["data/cube.bin"]);
  return files;
}

}  // namespace upwell::test
