#include "io/studio/models.hpp"

#include <glm/gtc/color_space.hpp>
#include <numeric>

#include "geometry/facets.hpp"

namespace upwell {
namespace {

/// In sRGB: slate, terracotta, ochre, off-white, moss and brick.
constexpr std::array<Vec3, 6> palette{{{0.30, 0.28, 0.27},
                                       {0.62, 0.27, 0.13},
                                       {0.62, 0.47, 0.14},
                                       {0.62, 0.60, 0.56},
                                       {0.27, 0.36, 0.19},
                                       {0.48, 0.12, 0.11}}};
constexpr Vec3 clear_glass{0.935, 0.965, 0.96};

/// Faces that meet at more than about 37° keep their edge.
constexpr double crease_cosine = 0.8;
/// At a vertex with more faces than this, some stand for all.
constexpr std::size_t most_neighbours = 64;

/// What is behind a plane of a box, closed with a fan over the cut.
std::vector<Corners> clipped(const std::vector<Corners>& box, const Region& plane) {
  std::vector<Corners> kept;
  std::vector<dvec3> cut;
  for (const Corners& triangle : box) {
    std::vector<dvec3> polygon;
    for (int i = 0; i < 3; ++i) {
      const dvec3& next = triangle[(i + 1) % 3];
      const double here = plane.distance(triangle[i]);
      const double there = plane.distance(next);
      if (here < 0) polygon.push_back(triangle[i]);
      if ((here < 0) == (there < 0)) continue;
      polygon.push_back(cut.emplace_back(glm::mix(triangle[i], next, here / (here - there))));
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) kept.push_back({polygon[0], polygon[i - 1], polygon[i]});
  }
  for (std::size_t i = 0; i < cut.size(); i += 2) kept.push_back({cut.front(), cut[i], cut[i + 1]});
  return kept;
}

/// An inverted shape is closed, but stands for a tank that one looks into.
std::vector<Corners> without_lid(std::vector<Corners> triangles, const Studio& studio, int solid) {
  const Rigid pose = studio.kinematics().solid_pose(solid, 0);
  const auto height = [&](const dvec3& corner) { return studio.from_world(pose(corner)).y; };
  double top = -infinity;
  for (const Corners& triangle : triangles) top = std::max(top, height(std::ranges::max(triangle, {}, height)));
  std::erase_if(triangles,
                [&](const Corners& face) { return height(std::ranges::min(face, {}, height)) > top - 1e-6; });
  return triangles;
}

double angle_at(const Corners& triangle, std::size_t corner) {
  const dvec3 one = triangle[(corner + 1) % 3] - triangle[corner];
  const dvec3 other = triangle[(corner + 2) % 3] - triangle[corner];
  return std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other));
}

/// The mean of the normals at a vertex that no crease parts from a face's, however their faces are wound.
dvec3 smooth_normal(const dvec3& face, const std::vector<dvec3>& weighted) {
  dvec3 sum = 1e-9 * face;
  for (const dvec3& other : weighted) {
    const double agreement = glm::dot(other, face);
    if (std::abs(agreement) > crease_cosine * glm::length(other)) sum += agreement > 0 ? other : -other;
  }
  return direction_of(sum);
}

}  // namespace

SolidLook look_of(const Solid& solid) {
  return solid.look.value_or(solid.shape.inverted || solid.shell ? SolidLook::glass : SolidLook::opaque);
}

vec3 color_of(const Scene& scene, const Kinematics& kinematics, int solid) {
  const bool glass = look_of(scene.solids[solid]) == SolidLook::glass;
  while (!glass && !scene.solids[solid].color && kinematics.parent_of(solid) != no_solid &&
         look_of(scene.solids[kinematics.parent_of(solid)]) == SolidLook::opaque) {
    solid = kinematics.parent_of(solid);
  }
  // What moves stands out from what does not.
  const Vec3 usual =
      palette[(solid + (kinematics.moves(solid) && solid % palette.size() == 0 ? 1 : 0)) % palette.size()];
  return glm::convertSRGBToLinear(vec3(to_glm(scene.solids[solid].color.value_or(glass ? clear_glass : usual))));
}

std::vector<Corners> triangles_of(const Studio& studio, int solid) {
  const Region& region = studio.unplaced(solid);
  if (!std::holds_alternative<Plane>(region.geometry())) {
    std::vector<Corners> triangles = facets_of(region, 1e-3 * studio.scale());
    return region.inverted() ? without_lid(std::move(triangles), studio, solid) : triangles;
  }
  const Bounds domain = studio.tank().world_bounds();
  const Shape box =
      carried_by(studio.kinematics().solid_pose(solid, 0).inverse(), Box{to_vec3(domain.low), to_vec3(domain.high)});
  // A shell has no side to be behind, so it is drawn as if it were filled.
  const Region half(Shape(region.geometry()).with_scale(to_vec3(region.scale())).with_inverted(region.inverted()));
  return clipped(facets_of(Region(box), 1), half);
}

std::vector<dvec3> corner_normals(const std::vector<Corners>& triangles, const dvec3& centre, double scale) {
  std::vector<dvec3> faces(triangles.size());
  std::ranges::transform(triangles, faces.begin(), [](const Corners& face) { return direction_of(area_vector(face)); });

  // Sorting the corners by place brings those of each vertex together.
  std::vector<std::pair<Float3, std::uint32_t>> corners(3 * triangles.size());
  for (std::uint32_t i = 0; i < corners.size(); ++i)
    corners[i] = {to_float3(glm::round(vec3((triangles[i / 3][i % 3] - centre) / scale) * 1e6F)), i};
  std::ranges::sort(corners);
  std::vector<dvec3> weighted;
  std::vector<dvec3> normals(corners.size());
  for (std::size_t first = 0, end = 0; first < corners.size(); first = end) {
    while (end < corners.size() && corners[end].first == corners[first].first) ++end;
    weighted.clear();
    for (std::size_t i = first; i < end; i += 1 + (end - first) / most_neighbours) {
      const std::uint32_t corner = corners[i].second;
      weighted.push_back(faces[corner / 3] * angle_at(triangles[corner / 3], corner % 3));
    }
    for (std::size_t i = first; i < end; ++i) {
      const std::uint32_t corner = corners[i].second;
      normals[corner] = smooth_normal(faces[corner / 3], weighted);
    }
  }
  return normals;
}

}  // namespace upwell
