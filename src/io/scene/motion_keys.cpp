#include "io/scene/motion_keys.hpp"

#include <algorithm>

#include "io/scene/shape_keys.hpp"

namespace upwell::io {
namespace {

Sine read_sine(const TableReader& item) {
  const TableReader table = item.table("motion", {"amplitude", "angle", "period"});
  Sine sine{.period = table.require<double>("period", "1.5")};
  table.read("amplitude", sine.amplitude);
  table.read("angle", sine.angle);
  return sine;
}

Keyframes read_keys(const TableReader& item, const Rotation& fixed) {
  if (!item.is_list("motion")) {
    item.refuse_value("motion",
                      "keys, [{ time = 0, position = [0, 0, 0] }, ...], a .csv, .glb or .gltf file's name, or a sine, "
                      "{ amplitude = [0.1, 0, 0], period = 1 }");
  }
  std::vector<MotionKey> keys;
  for (const TableReader& table : item.list("motion", {"time", "position", "rotation"})) {
    MotionKey& key = keys.emplace_back(MotionKey{.time = table.require<double>("time", "0")});
    table.read("position", key.position);
    table.read("rotation", key.rotation);
  }
  // A shape keeps its rotation as a quaternion, which has forgotten whether it was written as 270° or as -90°.
  const auto turns = [](const MotionKey& key) { return key.rotation.has_value(); };
  if (std::holds_alternative<Vec3>(fixed) && std::ranges::any_of(keys, turns)) {
    for (MotionKey& key : keys) key.rotation = key.rotation.value_or(fixed);
  }
  return {std::move(keys)};
}

Keyframes read_motion_file(const TableReader& item, const AnimationOptions& options, Shelf& shelf) {
  const auto name = item.require<std::string>("motion", "\"path.csv\"");
  try {
    auto [animation, name_in_bake] = shelf.motion(name, options);
    item.replace("motion", name_in_bake);
    if (!animation.node.empty()) item.replace("node", animation.node);
    return std::move(animation.keyframes);
  } catch (const InputError& error) {
    refuse_file(item, "motion", error);
  }
}

}  // namespace

std::optional<Motion> read_motion(const TableReader& item, Shelf& shelf) {
  AnimationOptions options{.node = read_node(item).name, .placement = read_placement(item)};
  if (item.has("interpolation") && (!item.has("motion") || item.is_table("motion"))) {
    item.refuse("interpolation", "applies only to a motion that has keys or comes from a file; remove it");
  }
  if (!item.has("motion")) return std::nullopt;
  if (item.is_table("motion")) return read_sine(item);
  if (item.has("interpolation")) item.choose("interpolation", options.interpolation.emplace());
  Keyframes keyframes =
      item.is_text("motion") ? read_motion_file(item, options, shelf) : read_keys(item, options.placement.rotation);
  keyframes.interpolation = options.interpolation.value_or(keyframes.interpolation);
  return keyframes;
}

}  // namespace upwell::io
