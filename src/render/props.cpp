#include "render/props.hpp"

#include <bit>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include "io/studio/models.hpp"
#include "render/box_tree.hpp"

namespace upwell::render {
namespace {

constexpr uint leaf_facets = 3;
static_assert(sizeof(Facet) == 3 * sizeof(vec4) && sizeof(Prop) == 5 * sizeof(vec4), "solids.glsl reads them by words");

/// Solids with the same key look alike, wherever they stand.
using ModelKey = std::pair<const RepairedMesh*, std::vector<double>>;

ModelKey key_of(const Region& region, int solid) {
  const dvec3& scale = region.scale();
  std::vector<double> numbers{static_cast<double>(region.geometry().index()), scale.x, scale.y, scale.z};
  const auto add = [&numbers](const Vec3& a, const Vec3& b, double radius) {
    numbers.insert(numbers.end(), {a.x - b.x, a.y - b.y, a.z - b.z, radius});
  };
  std::visit(
      [&]<class Kind>(const Kind& shape) {
        if constexpr (std::is_same_v<Kind, Box>) add(shape.min, shape.max, 0);
        if constexpr (std::is_same_v<Kind, Sphere>) add({}, {}, shape.radius);
        if constexpr (std::is_same_v<Kind, Cylinder> || std::is_same_v<Kind, Capsule>)
          add(shape.from, shape.to, shape.radius);
        if constexpr (std::is_same_v<Kind, Plane>) add({}, {}, solid);
      },
      region.geometry());
  // Which face is its lid depends on how it stands.
  if (region.inverted()) add({}, {}, solid);
  return {region.mesh().get(), numbers};
}

uint look_code(const Solid& solid) {
  const bool sheet = solid.shell || solid.shape.inverted;
  if (look_of(solid) == SolidLook::glass) return sheet ? look_pane : look_glass;
  return sheet ? look_opaque_sheet : look_opaque;
}

/// `(corner - centre) / scale`. Only a curved facet has normals.
std::vector<Facet> shaded(const std::vector<Corners>& triangles, const dvec3& centre, double scale) {
  const std::vector<dvec3> normals = corner_normals(triangles, centre, scale);
  std::vector<Facet> facets(triangles.size());
  for (std::size_t i = 0; i < facets.size(); ++i) {
    const dvec3 face = direction_of(area_vector(triangles[i]));
    bool curved = false;
    for (std::size_t k = 0; k < 3; ++k) {
      facets[i].corners[k] = (triangles[i][k] - centre) / scale;
      facets[i].normals[k] = glm::packSnorm3x10_1x2(vec4(normals[3 * i + k], 0));
      curved |= glm::dot(normals[3 * i + k], face) < 1 - 1e-6;
    }
    if (!curved) std::ranges::fill(facets[i].normals, 0);
  }
  return facets;
}

/// Adds a tree over the facets, and the facets in its order.
BoxTree add_model(const std::vector<Facet>& model, std::vector<uint>& words, std::vector<Facet>& facets) {
  std::vector<BoundsOf<vec3>> boxes(model.size());
  for (std::size_t i = 0; i < model.size(); ++i) {
    for (const vec3& corner : model[i].corners) boxes[i].add(corner);
  }
  BuiltTree built = build_tree(boxes, leaf_facets);
  built.tree.first_word = words.size();
  built.tree.first_item = facets.size();
  words.insert(words.end(), built.words.begin(), built.words.end());
  for (const uint facet : built.order) facets.push_back(model[facet]);
  return built.tree;
}

}  // namespace

Props::Props(Gpu& gpu, const Scene& scene, const Studio& studio) : studio_(studio) {
  // The tree over the props comes first.
  const std::size_t places = std::max<std::size_t>(std::bit_ceil(scene.solids.size()), 2);
  std::vector<uint> words(6 * places);
  std::vector<Facet> all_facets(1);
  std::map<ModelKey, Model> models;
  for (int i = 0; i < std::ssize(scene.solids); ++i) {
    if (look_of(scene.solids[i]) == SolidLook::hidden) continue;
    const Region& region = studio.unplaced(i);
    const auto [found, is_new] = models.try_emplace(key_of(region, i));
    Model& model = found->second;
    if (is_new) {
      const std::vector<Corners> triangles = triangles_of(studio, i);
      if (triangles.empty()) continue;
      for (const Corners& triangle : triangles) {
        for (const dvec3& corner : triangle) model.bounds.add(corner);
      }
      model.tree = add_model(shaded(triangles, model.bounds.centre(), studio.scale()), words, all_facets);
      model.bounds = {model.bounds.low - region.centre(), model.bounds.high - region.centre()};
    }
    const uint look = look_code(scene.solids[i]);
    const vec3 color = color_of(scene, studio.kinematics(), i);
    items_.push_back(
        {i,
         {model.bounds.low + region.centre(), model.bounds.high + region.centre()},
         {.look = look, .facets = model.tree, .color = {glm::packHalf2x16(color), glm::packHalf2x16({color.z, 0})}}});
    features_ |= look >= look_glass ? with_solids | with_glass : with_solids;
    any_opaque_ |= look < look_glass;
  }
  tree_words = gpu.upload(words);
  facets = gpu.upload(all_facets);
  props = gpu.upload(std::vector<Prop>(places));
}

double Props::place(std::span<const Rigid> poses, Workshop& workshop) {
  if (items_.empty()) return 0;
  std::vector<BoundsOf<vec3>> boxes(items_.size());
  double top = 0;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    const Rigid& pose = poses[item.solid];
    const glm::dquat rotation = glm::quat_cast(studio_.turn()) * pose.rotation;
    item.prop.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    item.prop.position = studio_.from_world(pose(item.bounds.centre()));
    const Bounds moved = moved_bounds(item.bounds, pose);
    boxes[i].add(studio_.from_world(moved.low));
    boxes[i].add(studio_.from_world(moved.high));
    top = std::max<double>(top, boxes[i].high.y);
  }
  const BuiltTree built = build_tree(boxes, 1);
  std::vector<Prop> ordered(built.order.size());
  std::ranges::transform(built.order, ordered.begin(), [this](uint item) { return items_[item].prop; });
  workshop.gpu().upload(std::as_bytes(std::span(built.words)), {tree_words});
  workshop.gpu().upload(std::as_bytes(std::span(ordered)), {props});
  workshop.setting.props = built.tree;
  return top;
}

}  // namespace upwell::render
