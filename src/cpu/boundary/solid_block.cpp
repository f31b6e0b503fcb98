#include "cpu/boundary/solid_block.hpp"

#include "cpu/boundary/capacity.hpp"

namespace upwell::cpu {
namespace {

constexpr int nodes = SolidSamples::nodes;

class BlockSampler {
 public:
  BlockSampler(const Layout& layout, const ivec3& block, SolidSamples& samples)
      : layout_(layout), corner_(block * block_side), samples_(samples) {}

  /// Measures the cell corners and returns the least distance among them.
  float measure_corners() {
    float least = std::numeric_limits<float>::infinity();
    for_each_point(block_side + 1, [&](const ivec3& corner) {
      const Layout::NearestSolid nearest = measure(2 * corner);
      least = std::min(least, node(2 * corner) = static_cast<float>(nearest.distance));
      if (largest(corner) < block_side) samples_.no_slip[cell_index(corner)] = !nearest.slip;
    });
    return least;
  }

  void refine() {
    for_each_point(nodes, [&](const ivec3& fine) {
      const ivec3 odd = fine & 1;
      if (odd == ivec3(0)) return;
      float mean = 0;
      for (int i = 0; i < 8; ++i) mean += node(fine - odd + 2 * odd * cube_corner(i)) / 8;
      node(fine) = std::abs(mean) < fine_band ? static_cast<float>(measure(fine).distance) : mean;
    });
  }

  void cut_faces() {
    for (int axis = 0; axis < 3; ++axis) {
      for_each_point(block_side, [&](const ivec3& cell) {
        const float open = samples_.open_fraction[axis][cell_index(cell)] = open_fraction(axis, cell);
        if (open > 0) return;
        const SolidPoint centre = samples_.at(vec3(cell) + 0.5F * vec3(1 - unit(axis)));
        if (centre.distance > -closed_face_depth) {
          samples_.closed_faces.push_back({axis, cell, direction_of(centre.gradient)});
        }
      });
    }
  }

 private:
  float& node(const ivec3& index) const { return samples_.distance[SolidSamples::node_index(index)]; }

  /// Solids are continued straight out through the walls. One that ends flush with a wall would otherwise have a
  /// surface there, and leave a crack.
  Layout::NearestSolid measure(const ivec3& index) const {
    const dvec3 extent = layout_.tank().extent;
    const dvec3 point = glm::min(corner_ + dvec3(index) / 2.0, extent);
    Layout::NearestSolid nearest = layout_.nearest_solid(point);
    const dvec3 inner = glm::clamp(point, dvec3(0.5), extent - 0.5);
    if (nearest.distance <= 0 && inner != point) {
      nearest.distance = std::min(nearest.distance, layout_.solid_distance(inner));
    }
    return nearest;
  }

  /// From eight triangles that fan out from the face's centre.
  float open_fraction(int axis, const ivec3& cell) const {
    constexpr std::array<std::array<int, 2>, 8> rim{{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}};
    const auto on_face = [&](const std::array<int, 2>& at) {
      return node(2 * cell + at[0] * unit((axis + 1) % 3) + at[1] * unit((axis + 2) % 3));
    };
    float open = 0;
    for (int i = 0; i < 8; ++i)
      open += positive_fraction(on_face({1, 1}), on_face(rim[i]), on_face(rim[(i + 1) % 8])) / 8;
    return open < least_open_fraction ? 0 : open > 1 - least_open_fraction ? 1 : open;
  }

  const Layout& layout_;
  dvec3 corner_;
  SolidSamples& samples_;
};

}  // namespace

SolidPoint SolidSamples::at(const vec3& position) const {
  const ivec3 base = glm::clamp(ivec3(2.0F * position), 0, nodes - 2);
  const vec3 f = 2.0F * position - vec3(base);
  const float* first = &distance[node_index(base)];
  // Each is (value, slope along x, slope along y), on a row and then on a plane.
  const auto row = [&](int offset) {
    return vec3(glm::mix(first[offset], first[offset + 1], f.x), first[offset + 1] - first[offset], 0);
  };
  const auto plane = [&](int offset) {
    const vec3 front = row(offset);
    const vec3 back = row(offset + nodes);
    return glm::mix(front, back, f.y) + vec3(0, 0, back.x - front.x);
  };
  const vec3 lower = plane(0);
  const vec3 upper = plane(nodes * nodes);
  const vec3 mixed = glm::mix(lower, upper, f.z);
  return {mixed.x, 2.0F * vec3(mixed.y, mixed.z, upper.x - lower.x)};
}

SolidBlock sample_solids(const Layout& layout, const ivec3& block) {
  const dvec3 centre = (dvec3(block) + 0.5) * double{block_side};
  const float from_centre = static_cast<float>(layout.solid_distance(centre)) - half_diagonal * block_side;
  if (from_centre > solid_reach) return {from_centre, nullptr};

  auto samples = std::make_unique<SolidSamples>();
  BlockSampler sampler(layout, block, *samples);
  const float clearance = sampler.measure_corners() - half_diagonal;
  if (clearance > solid_reach) return {clearance, nullptr};
  sampler.refine();
  sampler.cut_faces();
  weigh_capacity(layout, block, *samples);
  return {clearance, std::move(samples)};
}

}  // namespace upwell::cpu
