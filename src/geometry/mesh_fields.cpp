#include "geometry/mesh_fields.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "geometry/field/brick.hpp"
#include "geometry/field/octree.hpp"
#include "upwell/error.hpp"

namespace upwell {
namespace {

constexpr double most_bytes = 2e9;
/// Beyond this many cells, a float no longer tells the sides of a thin wall apart.
constexpr double most_side = 1 << 17;
/// The layer of bricks around a surface is about 12 cells thick.
constexpr double bricks_per_area = 12.0 / (brick_cells * brick_cells * brick_cells);
/// From the mesh to the sides of its root, in cells. It keeps the sides of a box off the planes of the samples.
constexpr double root_margin = field_band + 0.637;

[[noreturn]] void refuse_size(const Region& region, double cell, const std::string& consequence) {
  const double size = largest(region.tree().bounds().size());
  throw InputError(
      fmt::format("a mesh is {:.4g} m across, or {:.0f} cells of {:.4g} m, {}; check its scale, or use a larger cell",
                  size, size / cell, cell, consequence));
}

void require_room(const Region& region, double cell, double bricks) {
  const double bytes = bricks * sizeof(FieldBrick);
  if (bytes <= most_bytes) return;
  refuse_size(region, cell,
              fmt::format("so its distance field would take {:.1f} GB, but the limit is {:g} GB", bytes / 1e9,
                          most_bytes / 1e9));
}

double total_area(const std::vector<Corners>& triangles) {
  double area = 0;
  for (const Corners& corners : triangles) area += glm::length(area_vector(corners));
  return area;
}

/// The side of the least root that holds a box of this size.
double root_side(const dvec3& size) {
  double side = 2 * brick_cells;
  while (side < largest(size)) side *= 2;
  return side;
}

bool covers(const Bounds& outer, const Bounds& inner) {
  return smallest(inner.low - outer.low) >= 0 && smallest(outer.high - inner.high) >= 0;
}

Bounds with_margin(const Region& region, double cell) { return grown(region.tree().bounds(), root_margin * cell); }

/// A point on the side of `needed` must not be rounded out of the root.
Bounds with_padding(const Bounds& needed, double cell) { return grown(needed, (root_margin - field_band) * cell); }

/// Appends the node `index` of a tree and all below it, depth first.
void append_cast_nodes(const TriangleTree& tree, int index, MeshFields& fields) {
  const TriangleTree::Node& node = tree.nodes()[index];
  const std::size_t own = fields.cast_nodes.size();
  fields.cast_nodes.push_back({.low = node.bounds.low,
                               .high = node.bounds.high,
                               .skip = 0,
                               .first = static_cast<uint>(fields.cast_corners.size() / 3),
                               .triangles = static_cast<uint>(node.triangles)});
  for (int i = 0; i < node.triangles; ++i) {
    for (const dvec3& corner : tree.triangles()[node.first + i]) fields.cast_corners.emplace_back(corner);
  }
  if (node.triangles == 0) {
    append_cast_nodes(tree, node.first, fields);
    append_cast_nodes(tree, node.first + 1, fields);
  }
  fields.cast_nodes[own].skip = static_cast<uint>(fields.cast_nodes.size());
}

/// Appends a field that is right within `needed`, and whose root holds `box`.
MeshFields::Entry append_field(const Region& region, double cell, const Bounds& needed, const Bounds& box,
                               MeshFields& fields) {
  const double side = root_side(box.size() / cell);
  if (side > most_side) refuse_size(region, cell, fmt::format("but the limit is {:.0f} cells", most_side));
  const FieldFrame frame{.mesh = *region.mesh(),
                         .shell = region.shell(),
                         .origin = box.low,
                         .cell = cell,
                         .needed = {(needed.low - box.low) / cell, (needed.high - box.low) / cell}};
  std::vector<Corners> triangles = cropped_triangles(frame);
  require_room(region, cell, bricks_per_area * total_area(triangles));
  const Skin skin = find_skin(frame, std::move(triangles));

  const auto root = static_cast<int>(fields.nodes.size());
  const auto first_brick = static_cast<int>(fields.bricks.size());
  const Octree octree = build_octree(frame, skin, static_cast<int>(side), root, first_brick);
  require_room(region, cell, static_cast<double>(octree.bricks.size()));
  fields.nodes.insert(fields.nodes.end(), octree.nodes.begin(), octree.nodes.end());
  fields.bricks.resize(first_brick + octree.bricks.size());
  parallel_for(octree.bricks.size(), Schedule::balanced,
               [&](int i) { fields.bricks[first_brick + i] = sample_brick(frame, skin, octree.bricks[i]); });

  const auto first_cast = static_cast<uint>(fields.cast_nodes.size());
  const bool thin = std::any_of(fields.bricks.begin() + first_brick, fields.bricks.end(),
                                [](const FieldBrick& brick) { return (brick.thin[0] | brick.thin[1]) != 0; });
  if (thin && skin.tree) append_cast_nodes(*skin.tree, 0, fields);
  return {{root, static_cast<float>(side), first_cast, static_cast<uint>(fields.cast_nodes.size())}, box.low};
}

}  // namespace

std::optional<MeshFields::Entry> MeshFields::find(const Region& region, double cell, const Bounds& needed) const {
  const Bounds whole = with_margin(region, cell);
  const Bounds padded = with_padding(needed, cell);
  if (!padded.overlaps(whole)) return Entry{{0, static_cast<float>(root_side(whole.size() / cell)), 0, 0}, whole.low};
  for (const Built& built : built_) {
    if (built.mesh == region.mesh() && built.cell == cell && covers(built.box, overlap(padded, whole)))
      return built.entry;
  }
  return std::nullopt;
}

MeshFields::Entry MeshFields::add(const Region& region, double cell, const Bounds& needed) {
  if (const std::optional<Entry> found = find(region, cell, needed)) return *found;
  const Bounds padded = with_padding(needed, cell);
  const Bounds box = overlap(padded, with_margin(region, cell));
  const std::size_t before = bricks.size();
  const Entry entry = append_field(region, cell, padded, box, *this);
  built_.push_back({region.mesh(), cell, box, entry, bricks.size() - before});
  return entry;
}

double MeshFields::share_used_by(std::span<const Region* const> regions) const {
  double used = 0;
  for (const Built& built : built_) {
    if (std::ranges::count(regions, built.mesh, &Region::mesh) > 0) used += static_cast<double>(built.bricks);
  }
  return bricks.empty() ? 1 : used / static_cast<double>(bricks.size());
}

}  // namespace upwell
