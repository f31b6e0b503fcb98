#include "cpu/surface/build_surface.hpp"

#include "base/parallel.hpp"
#include "cpu/probes/probes.hpp"
#include "cpu/surface/contour.hpp"
#include "cpu/surface/drops.hpp"
#include "cpu/surface/smooth.hpp"

namespace upwell::cpu {
namespace {

/// Puts a vertex back on its solid and between the walls, and then `overlap` cells into whatever it touches.
void seat(const SolidField& solids, double overlap, const dvec3& normal, Vertex& vertex) {
  vertex.position = glm::clamp(vertex.position, dvec3(0), solids.tank().extent);
  if (vertex.touches_solid && vertex.touches_air) move_onto_solid(solids, normal, most_drift, vertex);
  vertex.position += overlap * (dvec3(vertex.wall) - dvec3(vertex.solid_normal));
}

/// Along the shorter diagonal.
void split_quad(const QuadMesh& mesh, const Quad& quad, Triangle* pair) {
  const auto at = [&](int i) { return static_cast<std::uint32_t>(quad.corners[i % 4]); };
  const auto diagonal = [&](int i) {
    return glm::distance(mesh.vertices[at(i)].position, mesh.vertices[at(i + 2)].position);
  };
  const int first = diagonal(0) <= diagonal(1) ? 0 : 1;
  pair[0] = {at(first), at(first + 1), at(first + 2)};
  pair[1] = {at(first), at(first + 2), at(first + 3)};
}

}  // namespace

SurfaceMesh build_surface(const Grid& grid, const ParticleStore& store, const SolidField& solids,
                          const SurfaceOptions& options) {
  const Tank& tank = solids.tank();
  const NodeField nodes(grid, solids, options.detail);
  const Census census = take_census(store, grid.inventory, nodes);
  QuadMesh quads = contour(nodes, solids);
  const std::size_t vertices = quads.vertices.size();

  SurfaceMesh mesh;
  for (auto* values : {&mesh.positions, &mesh.normals, &mesh.velocities}) values->resize(vertices);
  // Before the vertices move, while all are within the particles' reach.
  parallel_for(vertices, Schedule::even,
               [&](int i) { mesh.velocities[i] = to_float3(read_velocity(grid, tank, quads.vertices[i].position)); });

  smooth_surface(smoothing_series(options), quads);
  keep_volume(census.volumes, quads);

  parallel_for(vertices, Schedule::even, [&](int i) {
    const dvec3 normal = quads.normal(quads.vertices[i]);
    mesh.normals[i] = to_float3(normal == dvec3(0) ? dvec3(unit(tank.up_axis)) : normal);
  });
  parallel_for(vertices, Schedule::even, [&](int i) {
    seat(solids, options.overlap / tank.cell, to_glm(mesh.normals[i]), quads.vertices[i]);
    mesh.positions[i] = to_float3(tank.to_world(quads.vertices[i].position));
  });
  mesh.triangles.resize(2 * quads.quads.size());
  parallel_for(quads.quads.size(), Schedule::even,
               [&](int i) { split_quad(quads, quads.quads[i], &mesh.triangles[std::size_t{2} * i]); });
  add_drops(census.drops, solids, drop_ball(options.detail), mesh);
  return mesh;
}

}  // namespace upwell::cpu
