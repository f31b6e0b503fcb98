#include "cpu/surface/contour.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "solver/cube_cases.hpp"

namespace upwell::cpu {
namespace {

/// Cube c has the nodes c − 1 and c on each axis.
using CubeLevels = std::array<float, 8>;

struct Cube {
  /// Among its block's vertices.
  int first_vertex = 0;
  std::uint8_t case_index = 0;
};

/// An edge that leaves the liquid and starts at the lowest node of `cube`.
struct Crossing {
  ivec3 cube;
  int axis;
  bool starts_wet;
  bool faces_air;
};

struct BlockContour {
  std::vector<Cube> cubes;
  std::vector<Vertex> vertices;
  std::vector<Crossing> crossings;
  int first_vertex = 0;
  int first_quad = 0;
};

std::uint8_t wet_corners(const CubeLevels& levels) {
  unsigned bits = 0;
  for (int i = 0; i < 8; ++i) bits |= (levels[i] > 0 ? 1U : 0U) << i;
  return static_cast<std::uint8_t>(bits);
}

std::uint8_t choose_case(const NodeField& nodes, int slot, const ivec3& cube, std::uint8_t wet) {
  const int face = cube_case(wet).pinched_face;
  if (face == CubeCase::none) return wet;
  const ivec3 other = cube + step_to(face);
  CubeLevels levels{};
  for (int i = 0; i < 8; ++i) levels[i] = nodes.level(slot, other - 1 + cube_corner(i));
  return cube_case(wet_corners(levels)).pinched_face == CubeCase::none ? wet : static_cast<std::uint8_t>(~wet);
}

/// The thin wall on the edge between two corners of a cube, if any. `point` becomes where, in nodes from the lowest.
Hit wall_on_edge(const NodeField& nodes, ShapeView& view, const ivec3& cube, int wet, int dry, dvec3& point) {
  if (!view.any_nearby(shape_thin)) return no_hit();
  const auto place = [&](int corner) { return vec3((dvec3(cube + cube_corner(corner)) - 0.5) * nodes.spacing()); };
  vec3 found(0);
  const Hit hit = view.thin_wall_between(place(wet), place(dry), found);
  point = dvec3(found - place(0)) / nodes.spacing();
  return hit;
}

/// At the mean of the patch's crossings into air or, if it has none, into walls and solids.
Vertex place_vertex(const NodeField& nodes, const SolidField& solids, ShapeView& view, int slot, const ivec3& cube,
                    const CubeLevels& levels, const CubeCase& shape, int patch) {
  Vertex vertex;
  // Sums of points, with their count in w.
  glm::dvec4 to_air(0);
  glm::dvec4 to_boundary(0);
  dvec3 liquid_normal(0);
  glm::dvec4 to_thin_wall(0);
  vec3 wall_normal(0);
  int wet = 0;
  for (int edge = 0; edge < 12; ++edge) {
    if (shape.patch_of_edge[edge] != patch) continue;
    wet = levels[edge_start(edge)] > 0 ? edge_start(edge) : edge_end(edge);
    const int dry = wet ^ 1 << edge / 4;
    const ivec3 outward = cube_corner(dry) - cube_corner(wet);
    dvec3 point(0);
    if (const Hit hit = wall_on_edge(nodes, view, cube, wet, dry, point);
        hit.share <= 1 && levels[dry] != level_in_wall) {
      to_thin_wall += glm::dvec4(point, 1);
      wall_normal += hit.normal;
    } else if (levels[dry] > level_in_solid) {
      const double drop = levels[wet] - levels[dry];
      to_air += glm::dvec4(dvec3(cube_corner(wet)) + dvec3(outward) * (levels[wet] / drop), 1);
      liquid_normal += dvec3(outward) * drop;
    } else {
      to_boundary += glm::dvec4(dvec3(cube_corner(wet)) + dvec3(outward) / 2.0, 1);
      if (levels[dry] == level_in_wall) vertex.wall[edge / 4] = outward[edge / 4];
      vertex.touches_solid |= levels[dry] == level_in_solid;
    }
  }
  vertex.body = nodes.body(slot, cube - 1 + cube_corner(wet));
  vertex.touches_air = to_air.w > 0;
  const glm::dvec4 sum = vertex.touches_air ? to_air : to_boundary + to_thin_wall;
  const dvec3 lowest_node = dvec3(nodes.blocks().block(slot) * nodes.side() + cube) - 0.5;
  const auto mean = [&](const glm::dvec4& points) {
    return (lowest_node + dvec3(points) / points.w) * nodes.spacing();
  };
  vertex.position = mean(sum);
  for (int axis = 0; axis < 3; ++axis) {
    if (vertex.wall[axis] != 0) vertex.position[axis] = vertex.wall[axis] < 0 ? 0 : solids.tank().extent[axis];
  }
  if (to_thin_wall.w > 0) {
    vertex.solid_normal = direction_of(wall_normal);
    vertex.position += onto_plane(mean(to_thin_wall) - vertex.position, vertex.solid_normal, vertex.wall);
    vertex.touches_solid = false;
  }
  if (vertex.touches_solid)
    move_onto_solid(solids, direction_of(liquid_normal), std::max(nodes.spacing(), 1.0), vertex);
  return vertex;
}

/// Visits the cubes that have both wet and dry corners, x fastest. `rows` has a bit for each of `side`³ nodes.
template <class Visit>
void for_each_crossed_cube(const std::vector<std::uint64_t>& rows, int side, const Visit& visit) {
  for_each_point(ivec3(0), ivec3(1, side - 1, side - 1), [&](const ivec3& start) {
    const std::uint64_t* row = &rows[start.y + side * start.z];
    const std::uint64_t any = row[0] | row[1] | row[side] | row[side + 1];
    const std::uint64_t all = row[0] & row[1] & row[side] & row[side + 1];
    const std::uint64_t in_row = (std::uint64_t{1} << (side - 1)) - 1;
    for (std::uint64_t crossed = (any | any >> 1) & ~(all & all >> 1) & in_row; crossed != 0; crossed &= crossed - 1)
      visit(ivec3(std::countr_zero(crossed), start.y, start.z));
  });
}

BlockContour contour_block(const NodeField& nodes, const SolidField& solids, int slot) {
  BlockContour block;
  if (nodes.is_plain(slot)) return block;
  ShapeView view = solids.near(nodes.blocks().block(slot), at_end);
  const int side = nodes.side() + 1;
  const auto index_of = [side](const ivec3& node) { return node.x + side * (node.y + side * node.z); };
  std::vector<float> tile(index_of({0, 0, side}));
  // Bit x + 1 says whether node x of a row is wet.
  std::vector<std::uint64_t> wet_rows(tile.size() / side);
  for (int row = 0; row < side * side; ++row) {
    nodes.load_row(slot, row % side - 1, row / side - 1, &tile[row * side]);
    for (int x = 0; x < side; ++x) wet_rows[row] |= std::uint64_t{tile[row * side + x] > 0 ? 1U : 0U} << x;
  }
  block.cubes.resize(nodes.index_of({0, 0, nodes.side()}));
  for_each_crossed_cube(wet_rows, side, [&](const ivec3& cube) {
    CubeLevels levels{};
    for (int i = 0; i < 8; ++i) levels[i] = tile[index_of(cube + cube_corner(i))];
    const std::uint8_t wet = wet_corners(levels);
    const std::uint8_t case_index = choose_case(nodes, slot, cube, wet);
    block.cubes[nodes.index_of(cube)] = {static_cast<int>(block.vertices.size()), case_index};
    const CubeCase& shape = cube_case(case_index);
    for (int patch = 0; patch < shape.patches; ++patch) {
      block.vertices.push_back(place_vertex(nodes, solids, view, slot, cube, levels, shape, patch));
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (shape.patch_of_edge[4 * axis] == CubeCase::none) continue;
      const int wet_end = levels[0] > 0 ? 0 : 1 << axis;
      dvec3 point(0);
      const bool faces_air = levels[wet_end ^ 1 << axis] > level_in_solid &&
                             wall_on_edge(nodes, view, cube, wet_end, wet_end ^ 1 << axis, point).share > 1;
      block.crossings.push_back({cube, axis, wet_end == 0, faces_air});
    }
  });
  return block;
}

Quad quad_around(const NodeField& nodes, const std::vector<BlockContour>& blocks, int slot, const Crossing& crossing) {
  Quad quad{{}, crossing.faces_air};
  // Steps back from the crossing's cube, counter-clockwise about its axis.
  constexpr std::array<int, 4> steps{3, 2, 0, 1};
  for (int i = 0; i < 4; ++i) {
    const int edge = 4 * crossing.axis + steps[crossing.starts_wet ? i : 3 - i];
    const CellRef found = nodes.near(slot, crossing.cube - cube_corner(edge_start(edge)));
    const Cube& cube = blocks[found.slot].cubes[found.index];
    quad.corners[i] =
        blocks[found.slot].first_vertex + cube.first_vertex + cube_case(cube.case_index).patch_of_edge[edge];
  }
  return quad;
}

}  // namespace

void move_onto_solid(const SolidField& solids, const dvec3& liquid_normal, double reach, Vertex& vertex) {
  const Tank& tank = solids.tank();
  ShapeView view = solids.view_at(vertex.position);
  const dvec3 start = vertex.position;
  const dvec3 open = 1 - glm::abs(vertex.wall);
  // Newton's method. Three steps reach into a corner of three faces.
  for (int step = 0; step < 3; ++step) {
    const auto here = view.solid_at(vertex.position - dvec3(view.home_cell));
    vertex.solid_normal = direction_of(here.gradient);
    const dvec3 normal = vertex.solid_normal;
    const dvec3 along = (normal - glm::dot(normal, liquid_normal) * liquid_normal) * open;
    const double rate = glm::dot(along, normal);
    if (rate < 0.01) return;
    dvec3 move = vertex.position - along * (here.distance / rate) - start;
    move *= std::min(1.0, reach / std::max(glm::length(move), 1e-9));
    vertex.position = glm::clamp(start + move, dvec3(0), tank.extent);
  }
}

QuadMesh contour(const NodeField& nodes, const SolidField& solids) {
  std::vector<BlockContour> blocks(nodes.blocks().size());
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) { blocks[slot] = contour_block(nodes, solids, slot); });
  int vertices = 0;
  int quads = 0;
  for (BlockContour& block : blocks) {
    block.first_vertex = std::exchange(vertices, vertices + static_cast<int>(block.vertices.size()));
    block.first_quad = std::exchange(quads, quads + static_cast<int>(block.crossings.size()));
  }
  QuadMesh mesh{std::vector<Vertex>(vertices), std::vector<Quad>(quads)};
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    std::ranges::copy(blocks[slot].vertices, mesh.vertices.begin() + blocks[slot].first_vertex);
    std::ranges::transform(blocks[slot].crossings, mesh.quads.begin() + blocks[slot].first_quad,
                           [&](const Crossing& crossing) { return quad_around(nodes, blocks, slot, crossing); });
  });
  for (int quad = 0; quad < quads; ++quad) {
    for (const int corner : mesh.quads[quad].corners) mesh.vertices[corner].quads.push_back(quad);
  }
  return mesh;
}

}  // namespace upwell::cpu
