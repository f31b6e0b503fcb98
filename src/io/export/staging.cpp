#include "io/export/staging.hpp"

#include "geometry/repair/weld.hpp"
#include "io/studio/models.hpp"

namespace upwell {
namespace {

/// A mesh is wound outward by its repair. All other shapes are convex.
void wind_outward(std::vector<Corners>& triangles, const Region& region) {
  dvec3 middle(0);
  for (const Corners& triangle : triangles) middle += centre_of(triangle) / static_cast<double>(triangles.size());
  // Of a plane there is the part that is solid, whichever that is.
  const bool hollow = region.inverted() && !std::holds_alternative<Plane>(region.geometry());
  for (Corners& triangle : triangles) {
    const bool inward = !region.mesh() && glm::dot(area_vector(triangle), centre_of(triangle) - middle) < 0;
    if (inward != hollow) std::swap(triangle[1], triangle[2]);
  }
}

SolidModel model_of(const Scene& scene, const Studio& studio, int solid) {
  SolidModel model{.look = look_of(scene.solids[solid]),
                   .color = to_float3(color_of(scene, studio.kinematics(), solid))};
  std::vector<Corners> triangles = triangles_of(studio, solid);
  if (triangles.empty()) return model;
  wind_outward(triangles, studio.unplaced(solid));
  Bounds bounds;
  for (const Corners& triangle : triangles) {
    for (const dvec3& corner : triangle) bounds.add(corner);
  }
  model.center = to_vec3(bounds.centre());
  TriangleMesh loose;
  for (const Corners& triangle : triangles) {
    const auto first = static_cast<std::uint32_t>(loose.vertices.size());
    for (const dvec3& corner : triangle) loose.vertices.push_back(to_float3(corner - bounds.centre()));
    loose.triangles.push_back({first, first + 1, first + 2});
  }
  model.mesh = welded(loose);
  triangles.clear();
  for (const Triangle& triangle : model.mesh.triangles) triangles.push_back(corners_of(model.mesh, triangle));
  for (const dvec3& normal : corner_normals(triangles, dvec3(0), largest(bounds.size())))
    model.normals.push_back(to_float3(normal));
  return model;
}

}  // namespace

Staging staging_of(const Scene& scene) {
  const Studio studio(scene);
  const Viewpoint viewpoint = studio.viewpoint(scene.camera, {scene.render.size[0], scene.render.size[1]});
  const glm::dmat3 axes = glm::transpose(studio.turn()) * studio.axes_of(viewpoint);
  Staging staging{.camera = {to_vec3(viewpoint.position), to_vec3(viewpoint.target), viewpoint.fov},
                  .right = to_vec3(axes[0]),
                  .up = to_vec3(axes[1]),
                  .backward = to_vec3(-axes[2]),
                  .cell = studio.tank().cell};
  for (int i = 0; i < std::ssize(scene.solids); ++i) staging.solids.push_back(model_of(scene, studio, i));
  return staging;
}

}  // namespace upwell
