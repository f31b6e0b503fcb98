#pragma once

#include <array>

#include "geometry/rigid.hpp"
#include "io/motion/gltf_channel.hpp"

namespace upwell::io {

/// The name of the one node that is animated. Throws an `InputError` if there are more or none.
std::string only_animated_node(const GltfFile& file);

/// Where a glTF file shows one node over time, as its own animation and those of its ancestors move it.
class GltfNode {
 public:
  /// Throws an `InputError` unless exactly one node has this name, and it moves.
  GltfNode(GltfFile& file, std::string name, double jump_seconds);

  /// Of the keys of all its channels, in order.
  const std::vector<double>& key_times() const { return times_; }

  /// In the file's axes. Throws an `InputError` if the node's size or shape is not as at rest.
  Rigid pose_at(double time) const;

 private:
  /// A node's transform in its parent.
  struct Link {
    glm::dmat4 matrix;
    /// Translation, rotation and scale.
    std::array<GltfChannel, 3> channels;
  };

  static Link link_at_rest(const nlohmann::json& node);
  void animate(GltfFile& file, const std::vector<std::size_t>& nodes, double jump_seconds);
  glm::dmat4 transform_at(double time) const;

  std::string name_;
  /// From the node up to its root.
  std::vector<Link> links_;
  std::vector<double> times_;
  /// What the transform at rest holds besides a pose: scale, mirroring and shear.
  glm::dmat3 stretch_{1};
};

}  // namespace upwell::io
