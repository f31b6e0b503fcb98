#include "io/mesh/import.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <span>

#include "io/mesh/builtin.hpp"
#include "io/mesh/cut_off.hpp"
#include "io/mesh/tidy.hpp"
#include "scene/limits.hpp"
#include "upwell/io.hpp"

namespace upwell::io {
namespace {

constexpr std::string_view builtin_prefix = "builtin:";

std::string lower_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  return extension;
}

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

  bool Exists(const char* name) const override { return files_.contains(fs::path(name).lexically_normal()); }
  char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    fs::path path = fs::path(name).lexically_normal();
    if (!files_.contains(path)) {
      if (!follow_references_) return nullptr;
      if (!fs::is_regular_file(path)) path = folder_ / percent_decoded(path.lexically_relative(folder_).string());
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

void add_node(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent, TriangleMesh& mesh) {
  const aiMatrix4x4 transform = parent * node.mTransformation;
  const bool mirrored = transform.Determinant() < 0;
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& part = *scene.mMeshes[index];
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const aiVector3D& own : std::span(part.mVertices, part.mNumVertices)) {
      const aiVector3D placed = transform * own;
      mesh.vertices.push_back({placed.x, placed.y, placed.z});
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
      if (mirrored) std::swap(mesh.triangles.back()[1], mesh.triangles.back()[2]);
    }
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(scene, *child, transform, mesh);
}

void stand_upright(UpAxis up, TriangleMesh& mesh) {
  if (up == UpAxis::y) return;
  for (Float3& vertex : mesh.vertices) vertex = {vertex[0], -vertex[2], vertex[1]};
}

ImportedMesh import_file(const fs::path& path, UpAxis up) {
  const std::string extension = lower_extension(path);
  const bool gltf = extension == ".gltf" || extension == ".glb";
  const auto fail = [&path](const std::string& text) { throw InputError(fmt::format("{} {}", path.string(), text)); };
  if (!gltf && extension != ".obj" && extension != ".stl" && extension != ".ply") {
    fail("has no known mesh format; export it as .obj, .stl, .ply, .gltf or .glb");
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
  const aiScene* scene = importer.ReadFile(absolute.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
  if (scene == nullptr && !kept->missing().empty()) {
    fail(fmt::format("needs {}, which is missing; copy it too, or export a .glb", kept->missing().string()));
  }
  if (scene == nullptr)
    fail(fmt::format("is cut off or damaged ({}); copy or export it again", importer.GetErrorString()));
  add_node(*scene, *scene->mRootNode, {}, result.mesh);
  if (result.mesh.triangles.empty()) fail("holds no faces; export it again as a mesh, not as points or curves");
  if (gltf) stand_upright(up, result.mesh);
  return result;
}

}  // namespace

ImportedMesh import_mesh(const fs::path& folder, const std::string& name, UpAxis up) {
  if (!name.starts_with(builtin_prefix)) return import_file(folder / name, up);
  ImportedMesh result{builtin_mesh(name.substr(builtin_prefix.size())), {}};
  stand_upright(up, result.mesh);
  return result;
}

}  // namespace upwell::io

upwell::Mesh upwell::load_mesh(const std::filesystem::path& path, UpAxis up) {
  return Mesh(io::import_mesh({}, path.string(), up).mesh);
}
