#include "io/mesh/import.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>

#include "base/utf8_path.hpp"
#include "io/mesh/builtin.hpp"
#include "io/mesh/cut_off.hpp"
#include "io/mesh/node_frame.hpp"
#include "io/mesh/tidy.hpp"
#include "io/mesh/triangle_count.hpp"
#include "io/motion/gltf_file.hpp"
#include "scene/limits.hpp"
#include "upwell/io.hpp"

namespace upwell::io {
namespace {

constexpr std::string_view builtin_prefix = "builtin:";

/// Serves Assimp from memory, so that what a bake keeps is exactly what was read.
class KeptFiles final : public Assimp::IOSystem {
 public:
  /// `files` holds the mesh file itself.
  KeptFiles(std::map<fs::path, std::string>& files, bool follow_references)
      : files_(files), folder_(files.begin()->first.parent_path()), follow_references_(follow_references) {}

  /// A file that has been read, as Assimp gets it. Assimp opens each several times.
  const std::string& served(const fs::path& path) {
    if (!served_.contains(path)) served_[path] = tidied(lower_extension(path), files_[path]);
    return served_[path];
  }

  /// A file that the mesh refers to and that does not exist, if any.
  const fs::path& missing() const { return missing_; }

  bool Exists(const char* name) const override { return files_.contains(utf8_path(name).lexically_normal()); }
  char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    fs::path path = utf8_path(name).lexically_normal();
    if (!files_.contains(path)) {
      if (!follow_references_) return nullptr;
      if (!fs::is_regular_file(path))
        path = folder_ / utf8_path(percent_decoded(utf8_text(path.lexically_relative(folder_))));
      path = path.lexically_normal();
      if (!fs::is_regular_file(path)) {
        missing_ = path;
        return nullptr;
      }
      files_.emplace(path, read_file(path, limits::mesh_bytes));
    }
    const std::string& bytes = served(path);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  std::map<fs::path, std::string>& files_;
  std::map<fs::path, std::string> served_;
  fs::path folder_;
  fs::path missing_;
  bool follow_references_;
};

void stand_upright(UpAxis up, TriangleMesh& mesh) {
  for (Float3& vertex : mesh.vertices) vertex = upright(up, vertex);
}

void require_sound_gltf(const fs::path& path, std::map<fs::path, std::string>& files) try {
  require_few_triangles(count_triangles(GltfFile(path, files)));
} catch (const nlohmann::json::exception& error) {
  refuse_damaged(error);
}

ImportedMesh import_file(const fs::path& path, UpAxis up, const NodeChoice& node) {
  const std::string extension = lower_extension(path);
  const bool gltf = is_gltf(path);
  const auto fail = [&path](const std::string& text) { throw InputError(fmt::format("{} {}", path.string(), text)); };
  if (!gltf && extension != ".obj" && extension != ".stl" && extension != ".ply") {
    fail("has no known mesh format; export it as .obj, .stl, .ply, .gltf or .glb");
  }
  const std::uint64_t faces = gltf ? 0 : count_faces(path);
  try {
    require_few_triangles(faces);
  } catch (const InputError& error) {
    fail(error.what());
  }
  ImportedMesh result;
  const fs::path absolute = fs::absolute(path).lexically_normal();
  result.files[absolute] = read_file(path, limits::mesh_bytes);
  Assimp::Importer importer;
  auto* kept = new KeptFiles(result.files, gltf);
  importer.SetIOHandler(kept);  // The importer owns it.
  if (const std::string sign = sign_of_cutting(extension, kept->served(absolute)); !sign.empty()) {
    fail(fmt::format("is cut off or damaged: {}; copy or export it again", sign));
  }
  try {
    if (gltf) require_sound_gltf(absolute, result.files);
    const aiScene* scene =
        importer.ReadFile(utf8_text(absolute), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr && !kept->missing().empty()) refuse_missing(kept->missing());
    if (scene == nullptr && std::string_view(importer.GetErrorString()) == std::bad_alloc().what())
      throw std::bad_alloc();
    if (scene == nullptr) refuse_damaged(importer.GetErrorString());
    result.mesh = gather_triangles(*scene, node, gltf ? "ROOT" : path.filename().string());
  } catch (const InputError& error) {
    fail(error.what());
  }
  if (gltf) stand_upright(up, result.mesh);
  return result;
}

}  // namespace

bool is_gltf(const fs::path& path) { return lower_extension(path) == ".gltf" || lower_extension(path) == ".glb"; }

ImportedMesh import_mesh(const fs::path& folder, const std::string& name, UpAxis up, const NodeChoice& node) {
  if (!node.name.empty() && !node.animated && !is_gltf(name) && lower_extension(name) != ".obj") {
    throw InputError(fmt::format("{} has no named objects; remove node, or export it as .obj or .glb", name));
  }
  if (!name.starts_with(builtin_prefix)) return import_file(folder / utf8_path(name), up, node);
  ImportedMesh result{builtin_mesh(name.substr(builtin_prefix.size())), {}};
  stand_upright(up, result.mesh);
  return result;
}

}  // namespace upwell::io

upwell::Mesh upwell::load_mesh(const std::filesystem::path& path, UpAxis up) {
  return Mesh(io::import_mesh({}, utf8_text(path), up).mesh);
}
