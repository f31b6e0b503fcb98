#include "io/motion/gltf_motion.hpp"

#include <fmt/format.h>

#include <numbers>

#include "io/mesh/node_frame.hpp"
#include "io/motion/gltf_node.hpp"
#include "scene/limits.hpp"
#include "scene/trajectory.hpp"

namespace upwell::io {
namespace {

/// Shorter than nearly any substep, so that the liquid does not feel the corners between samples.
constexpr double sample_seconds = 1e-3;

/// Whether linear interpolation from one time to the other is where the file shows the node.
bool is_straight(const GltfNode& node, double start, double end) {
  constexpr double tolerance = 1e-6;
  const Rigid from = node.pose_at(start);
  const Rigid to = node.pose_at(end);
  const auto angle = [](const glm::dquat& a, const glm::dquat& b) {
    return glm::length(rotation_vector(a * glm::conjugate(b)));
  };
  // Near half a turn, rounding would decide which way is the shortest.
  if (angle(from.rotation, to.rotation) > std::numbers::pi / 2) return false;
  const double slack = tolerance * (glm::distance(from.position, to.position) + tolerance * glm::length(to.position));
  // Not the middle, where a curve that eases in and out crosses the straight line.
  return std::ranges::all_of(std::array{0.3, 0.8}, [&](double fraction) {
    const Rigid pose = node.pose_at(glm::mix(start, end, fraction));
    return glm::distance(pose.position, glm::mix(from.position, to.position, fraction)) <= slack &&
           angle(pose.rotation, glm::slerp(from.rotation, to.rotation, fraction)) <= tolerance;
  });
}

/// The times of the keys, and more wherever the path between two of them bends.
std::vector<double> sample_times(const GltfNode& node) {
  const std::vector<double>& keys = node.key_times();
  const double spacing = std::max(sample_seconds, 2 * (keys.back() - keys.front()) / limits::motion_keys);
  std::vector<double> times{keys.front()};
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const int parts =
        is_straight(node, keys[i - 1], keys[i]) ? 1 : static_cast<int>(std::ceil((keys[i] - keys[i - 1]) / spacing));
    for (int part = 1; part <= parts; ++part) times.push_back(std::lerp(keys[i - 1], keys[i], 1.0 * part / parts));
  }
  return times;
}

/// The shape is scaled by itself, so only the path is. In a mirror, turns go the other way.
Rigid scaled(const Rigid& pose, const dvec3& scale) {
  const dvec3 signs = glm::sign(scale);
  const dvec3 axis = dvec3(pose.rotation.x, pose.rotation.y, pose.rotation.z) * signs * (signs.x * signs.y * signs.z);
  return {pose.position * scale, glm::dquat(pose.rotation.w, axis)};
}

Keyframes sample(const GltfNode& node, const AnimationOptions& options) {
  const Placement& placement = options.placement;
  const Rigid fixed{to_glm(placement.position), to_glm(as_quaternion(placement.rotation))};
  Keyframes keyframes{.interpolation = options.interpolation.value_or(Interpolation::linear)};
  for (const double time : options.interpolation ? node.key_times() : sample_times(node)) {
    const Rigid pose = fixed * scaled(upright(options.up, node.pose_at(time)), to_glm(placement.scale));
    keyframes.keys.push_back({time, to_vec3(pose.position), to_quaternion(pose.rotation)});
  }
  return keyframes;
}

}  // namespace

Animation read_gltf_motion(const fs::path& path, std::map<fs::path, std::string>& files,
                           const AnimationOptions& options) {
  try {
    GltfFile file(path, files);
    const std::string name = options.node.empty() ? only_animated_node(file) : options.node;
    return {sample(GltfNode(file, name, options.interpolation ? 0 : options.frame_seconds), options), name};
  } catch (const nlohmann::json::exception& error) {
    refuse_damaged(error);
  }
}

}  // namespace upwell::io
