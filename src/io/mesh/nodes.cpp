#include "io/mesh/nodes.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "io/mesh/node_frame.hpp"
#include "io/mesh/triangle_count.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

/// Nodes may share a mesh, so a small file can stand for any number.
std::uint64_t triangles_below(const aiScene& scene, const aiNode& node) {
  std::uint64_t count = 0;
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
    count += std::max(scene.mMeshes[index]->mNumFaces, scene.mMeshes[index]->mNumVertices / 3);
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) count += triangles_below(scene, *child);
  return count;
}

void add_node(const aiScene& scene, const aiNode& node, const aiMatrix4x4& transform, TriangleMesh& mesh) {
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
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    add_node(scene, *child, transform * child->mTransformation, mesh);
  }
}

aiMatrix4x4 transform_in_file(const aiNode& node) {
  return node.mParent == nullptr ? node.mTransformation : transform_in_file(*node.mParent) * node.mTransformation;
}

/// What is left of a transform without its position and rotation.
aiMatrix4x4 within_own_frame(const aiMatrix4x4& transform) {
  const Rigid frame = frame_of(glm::transpose(glm::dmat4(glm::make_mat4(transform[0]))));  // Assimp stores rows.
  const glm::quat turn(glm::conjugate(frame.rotation));
  return aiMatrix4x4(aiQuaternion(turn.w, turn.x, turn.y, turn.z).GetMatrix() * aiMatrix3x3(transform));
}

/// Several nodes can match: an OBJ file may return to a group.
void find_nodes(const aiNode& node, const std::string& name, std::vector<const aiNode*>& found) {
  if (node.mName.C_Str() == name) return found.push_back(&node);
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) find_nodes(*child, name, found);
}

void list_names(const aiNode& node, std::vector<std::string>& names) {
  names.emplace_back(node.mName.C_Str());
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) list_names(*child, names);
}

}  // namespace

TriangleMesh gather_triangles(const aiScene& scene, const NodeChoice& choice, const std::string& root_name) {
  const aiNode& root = *scene.mRootNode;
  std::vector<const aiNode*> chosen;
  if (!choice.name.empty()) find_nodes(root, choice.name, chosen);
  if (chosen.empty() && !choice.name.empty() && !choice.animated) {
    std::vector<std::string> names;
    list_names(root, names);
    std::erase(names, root_name);
    throw InputError(no_such_node(choice.name, names));
  }
  std::uint64_t count = chosen.empty() ? triangles_below(scene, root) : 0;
  for (const aiNode* node : chosen) count += triangles_below(scene, *node);
  require_few_triangles(count);
  TriangleMesh mesh;
  if (chosen.empty()) add_node(scene, root, root.mTransformation, mesh);
  for (const aiNode* node : chosen) {
    const aiMatrix4x4 transform = transform_in_file(*node);
    add_node(scene, *node, choice.animated ? within_own_frame(transform) : transform, mesh);
  }
  if (!mesh.triangles.empty()) return mesh;
  throw InputError(chosen.empty() ? "holds no faces; export it again as a mesh, not as points or curves"
                                  : fmt::format("holds no faces in \"{}\"; choose another node", choice.name));
}

}  // namespace upwell::io
