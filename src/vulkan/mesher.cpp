#include "vulkan/mesher.hpp"

#include <algorithm>

#include "solver/cube_cases.hpp"
#include "solver/meshing.hpp"
#include "upwell/error.hpp"

namespace upwell::vulkan {
namespace {

/// Vertices, quads and bodies.
constexpr uint lists = 3;

std::vector<DeviceCubeCase> device_cases() {
  std::vector<DeviceCubeCase> cases(256);
  for (int wet = 0; wet < 256; ++wet) {
    const CubeCase& shape = cube_case(wet);
    cases[wet].pinched_face = shape.pinched_face;
    for (int edge = 0; edge < 12; ++edge) {
      if (shape.patch_of_edge[edge] != CubeCase::none) cases[wet].patch_edges[shape.patch_of_edge[edge]] |= 1U << edge;
    }
  }
  return cases;
}

DeviceBall device_ball(const Ball& ball) {
  DeviceBall packed{static_cast<float>(ball.radius), static_cast<uint>(ball.corners.size()),
                    static_cast<uint>(ball.triangles.size())};
  std::ranges::copy(ball.corners, packed.corners);
  std::ranges::transform(ball.triangles, packed.triangles, [](const Triangle& t) { return uvec3(t[0], t[1], t[2]); });
  return packed;
}

uint checked_count(std::uint64_t count) {
  if (count < std::numeric_limits<int>::max()) return count;
  throw SimulationError("the mesh is too large for the vulkan back end; lower surface.detail");
}

}  // namespace

Mesher::Mesher(Gpu& gpu, const State& state, const Tank& tank)
    : gpu_(gpu),
      s_(state),
      tank_(tank),
      cases_(gpu.upload(device_cases())),
      ball_(gpu.allocate(sizeof(DeviceBall))),
      totals_(gpu.allocate(lists * sizeof(uint))) {}

DeviceLiquid Mesher::build(const Control& report, const SurfaceOptions& options) {
  side_ = nodes_per_block(options.detail);
  end_ = nodes_in_tank(tank_, side_);
  label_nodes(link_blocks(report));
  take_census(s_.particle_places);

  const DeviceBall ball = device_ball(drop_ball(options.detail));
  const uint vertices = checked_count(vertex_count_ + std::uint64_t{drop_count_} * ball.corner_count);
  const uint triangles =
      checked_count(std::uint64_t{2} * quad_count_ + std::uint64_t{drop_count_} * ball.triangle_count);
  DeviceLiquid mesh = meshes_.take(gpu_, vertices, triangles);
  Recorder to;
  to.add(Section{"build_surface"});
  shape_quads(to, options, mesh);
  if (drop_count_ > 0) add_drops(to, ball, mesh);
  gpu_.run(to);
  blocks_ = {};
  return mesh;
}

uint Mesher::link_blocks(const Control& report) {
  blocks_ = s_.blocks;
  const uint stored = report.levels[1].first_slot;
  if (!s_.has(with_merged)) return stored;
  const uint slots = stored + 8 * (report.levels[2].first_slot - stored);
  gpu_.reserve<Block>(own_blocks_, slots);
  blocks_ = own_blocks_;
  Recorder to;
  to.dispatch({"link_mesh_blocks"}, groups_for(32 * slots), reads(s_.control), reads(s_.blocks), reads(s_.stocks),
              writes(blocks_), slots);
  gpu_.run(to);
  return slots;
}

void Mesher::label_nodes(uint slots) {
  node_total_ = checked_count(std::uint64_t{slots} * side_ * side_ * side_);
  const uint groups = groups_for(node_total_);
  gpu_.reserve<float>(cell_levels_, std::size_t{slots} * group_size);
  gpu_.reserve<float>(levels_, node_total_);
  gpu_.reserve<uint>(labels_, node_total_);
  gpu_.reserve<MeshNode>(nodes_, node_total_);
  gpu_.reserve<uint>(starts_, lists * (groups + 1));

  Recorder to;
  to.add(Section{"label_nodes"});
  to.dispatch({"find_levels"}, slots, reads(s_.control), reads(s_.blocks), reads(s_.surface_distance),
              writes(cell_levels_), slots);
  to.dispatch({"sample_nodes", s_.solid_features()}, groups, reads(s_.control), reads(blocks_), reads(s_.shapes),
              reads(s_.cuts), reads(cell_levels_), writes(levels_), writes(labels_), side_, node_total_, end_);
  to.dispatch({"join_nodes"}, groups, reads(s_.control), reads(blocks_), reads(levels_), updates(labels_), side_,
              node_total_);
  to.dispatch({"count_patches"}, groups, reads(s_.control), reads(blocks_), reads(cases_), reads(levels_),
              updates(labels_), writes(nodes_), writes(starts_), side_, node_total_);
  to.dispatch({"scan_counts", scan_numbers}, lists, reads(starts_), writes(starts_), writes(totals_), groups);
  gpu_.run(to);
  const std::vector<uint> totals = gpu_.download<uint>(totals_, lists);
  std::tie(vertex_count_, quad_count_, body_count_) = std::tie(totals[0], totals[1], totals[2]);
}

void Mesher::take_census(uint particles) {
  const uint words = particles / 32 + 1;
  gpu_.reserve<MeshBody>(bodies_, body_count_);
  gpu_.reserve<uint>(drop_bits_, words + 1);
  gpu_.reserve<uint>(drop_starts_, words + 1);

  Recorder to;
  to.add(Section{"take_census"});
  to.add(Fill{bodies_});
  to.add(Fill{drop_bits_});
  to.dispatch({"take_census"}, s_.launch(launch_blocks), reads(s_.control), reads(blocks_), reads(s_.order),
              reads(s_.particles), reads(levels_), reads(labels_), reads(nodes_), reads(starts_), updates(bodies_),
              updates(drop_bits_), side_, node_total_);
  if (s_.has(with_band)) {
    to.dispatch({"count_stocks"}, s_.launch(launch_blocks + 1), reads(s_.control), reads(s_.blocks), reads(s_.stocks),
                reads(levels_), reads(labels_), reads(nodes_), reads(starts_), updates(bodies_), side_, node_total_);
  }
  to.dispatch({"scan_counts", scan_bits}, 1U, reads(drop_bits_), writes(drop_starts_), writes(totals_), words);
  gpu_.run(to);
  drop_count_ = gpu_.download<uint>(totals_, 1).front();
}

void Mesher::shape_quads(Recorder& to, const SurfaceOptions& options, const DeviceLiquid& mesh) {
  gpu_.reserve<MeshVertex>(vertices_, vertex_count_);
  gpu_.reserve<MeshQuad>(quads_, quad_count_);
  gpu_.reserve<vec3>(positions_, vertex_count_);
  gpu_.reserve<vec3>(moved_, vertex_count_);
  const uint each_vertex = groups_for(vertex_count_);
  const uint each_quad = groups_for(quad_count_);

  to.dispatch({"place_vertices", s_.solid_features()}, groups_for(node_total_), reads(s_.control), reads(blocks_),
              reads(s_.shapes), reads(cases_), reads(levels_), reads(labels_), reads(nodes_), reads(starts_),
              writes(bodies_), writes(vertices_), writes(quads_), writes(positions_), side_, node_total_, end_);
  to.dispatch({"link_vertices", s_.features & with_merged}, each_vertex, reads(s_.control), reads(s_.blocks),
              reads(s_.weight), reads(s_.velocity), updates(vertices_), reads(quads_), reads(positions_),
              writes(mesh.velocities), reads(s_.stocks), vertex_count_);
  smooth_surface(to, smoothing_series(options));
  const Buffer& directions = moved_;
  to.dispatch({"aim_vertices"}, each_vertex, reads(vertices_), reads(quads_), reads(positions_), writes(directions),
              vertex_count_);
  to.dispatch({"sum_cones"}, each_quad, reads(vertices_), reads(quads_), reads(positions_), reads(directions),
              updates(bodies_), quad_count_);
  to.dispatch({"keep_volume"}, each_vertex, reads(vertices_), reads(bodies_), reads(directions), updates(positions_),
              vertex_count_);
  const Buffer& seated = moved_;
  to.dispatch({"seat_vertices", s_.solid_features()}, each_vertex, reads(s_.control), reads(blocks_), reads(s_.shapes),
              reads(vertices_), reads(quads_), reads(positions_), writes(seated), writes(mesh.positions),
              writes(mesh.normals), vertex_count_, static_cast<float>(options.overlap / tank_.cell));
  to.dispatch({"split_quads"}, each_quad, reads(vertices_), reads(quads_), reads(seated), writes(mesh.triangles),
              quad_count_);
}

void Mesher::smooth_surface(Recorder& to, std::span<const float> series) {
  gpu_.reserve<vec3>(pulls_, vertex_count_);
  gpu_.reserve<vec3>(earlier_moves_, vertex_count_);
  for (std::size_t term = series.size(); term-- > 0;) {
    const uint form = term + 1 == series.size() ? start_series : term > 0 ? add_term : end_series;
    to.dispatch({"smooth_surface", form}, groups_for(vertex_count_), reads(vertices_), reads(quads_),
                updates(positions_), updates(pulls_), updates(moved_), updates(earlier_moves_), vertex_count_,
                series[term]);
    if (form == add_term) std::swap(moved_, earlier_moves_);
  }
}

void Mesher::add_drops(Recorder& to, const DeviceBall& ball, const DeviceLiquid& mesh) {
  gpu_.upload(std::as_bytes(std::span(&ball, 1)), {ball_});
  to.dispatch({"add_drops", s_.solid_features()}, s_.launch(launch_blocks), reads(s_.control), reads(blocks_),
              reads(s_.shapes), reads(s_.order), reads(s_.particles), reads(drop_bits_), reads(drop_starts_),
              reads(ball_), writes(mesh.positions), writes(mesh.normals), writes(mesh.velocities),
              writes(mesh.triangles), vertex_count_, 2 * quad_count_);
}

}  // namespace upwell::vulkan
