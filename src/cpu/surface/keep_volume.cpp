#include "cpu/surface/keep_volume.hpp"

#include <map>

#include "base/parallel.hpp"

namespace upwell::cpu {
namespace {

struct BlockCensus {
  std::map<int, double> counts;
  std::vector<Drop> drops;
};

BlockCensus count_block(const Parcel& parcel, const NodeField& nodes) {
  const ParticleList& particles = parcel.particles;
  if (particles.size() == 0) return {};
  const int slot = nodes.blocks().find(parcel.block);
  if (nodes.filling_body(slot) != no_body) return {{{nodes.filling_body(slot), 1.0 * particles.size()}}, {}};

  std::array<int, tile_cells> bodies{};
  for_each_point(ivec3(-1), ivec3(block_side + 1), [&](const ivec3& cell) {
    bodies[tile_index(cell)] = nodes.body(slot, glm::floor((dvec3(cell) + 0.5) / nodes.spacing()));
  });
  BlockCensus census;
  std::array<int, tile_cells> counts{};
  for (int index = 0; index < particles.pages(); ++index) {
    const Page page = particles.page(index);
    for (int lane = 0; lane < particles.page_size(index); ++lane) {
      const vec3 position = page.position_of(lane);
      int cell = tile_index(ivec3(position));
      for (int i = 0; i < 8 && bodies[cell] == no_body; ++i) cell = tile_index(ivec3(position + 0.5F) - cube_corner(i));
      ++counts[cell];
      if (bodies[cell] != no_body) continue;
      census.drops.push_back({dvec3(parcel.block * block_side) + dvec3(position), page.velocity_of(lane)});
    }
  }
  for (int cell = 0; cell < tile_cells; ++cell) {
    if (counts[cell] > 0 && bodies[cell] != no_body) census.counts[bodies[cell]] += counts[cell];
  }
  return census;
}

BlockCensus count_stocks(const Inventory& inventory, int slot, const NodeField& nodes) {
  BlockCensus census;
  for (int octant = 0; octant < 8; ++octant) {
    const int block = nodes.blocks().find(2 * inventory.blocks.block(slot) + cube_corner(octant));
    inventory.owned[slot].with(CellMask::octant(octant)).for_each([&](const ivec3& cell) {
      const int body = nodes.body(block, (dvec3(2 * (cell & 3)) + 0.5) / nodes.spacing());
      if (body != no_body) census.counts[body] += inventory.stocks[slot][cell_index(cell)].content.w;
    });
  }
  return census;
}

/// The coefficients of a cubic, lowest first.
using Cubic = glm::dvec4;

/// The volume of the cone from `apex` to a quad, as a function of how far its corners move along their directions.
Cubic cone_volume(const QuadMesh& mesh, const std::vector<dvec3>& directions, const Quad& quad, const dvec3& apex) {
  const auto& [a, b, c, d] = quad.corners;
  const auto at = [&](int corner) { return mesh.vertices[corner].position - apex; };
  const auto by = [&](int corner) { return directions[corner]; };
  // The mean over the quad's two triangulations is its centre times its area vector, over 3.
  const dvec3 centre = at(a) + at(b) + at(c) + at(d);
  const dvec3 drift = by(a) + by(b) + by(c) + by(d);
  const dvec3 area = glm::cross(at(c) - at(a), at(d) - at(b));
  const dvec3 growth = glm::cross(by(c) - by(a), at(d) - at(b)) + glm::cross(at(c) - at(a), by(d) - by(b));
  const dvec3 bend = glm::cross(by(c) - by(a), by(d) - by(b));
  return Cubic(glm::dot(centre, area), glm::dot(centre, growth) + glm::dot(drift, area),
               glm::dot(centre, bend) + glm::dot(drift, growth), glm::dot(drift, bend)) /
         24.0;
}

double offset_for(const Cubic& volume, double wanted) {
  double low = least_offset;
  double high = most_offset(static_cast<float>(wanted));
  for (int i = 0; i < 24; ++i) {
    const double t = (low + high) / 2;
    (volume[0] + t * (volume[1] + t * (volume[2] + t * volume[3])) < wanted ? low : high) = t;
  }
  return low;
}

}  // namespace

Census take_census(const ParticleStore& store, const Inventory& inventory, const NodeField& nodes) {
  const auto fine = static_cast<int>(store.held.size());
  std::vector<BlockCensus> blocks(fine + inventory.blocks.size());
  parallel_for(blocks.size(), Schedule::balanced, [&](int i) {
    blocks[i] = i < fine ? count_block(store.held[i], nodes) : count_stocks(inventory, i - fine, nodes);
  });
  Census census{std::vector<double>(nodes.body_count()), {}};
  for (const BlockCensus& block : blocks) {
    for (const auto& [body, count] : block.counts) census.volumes[body] += count / double{particles_per_cell};
    census.drops.insert(census.drops.end(), block.drops.begin(), block.drops.end());
  }
  return census;
}

void keep_volume(const std::vector<double>& volumes, QuadMesh& mesh) {
  std::vector<dvec3> directions(mesh.vertices.size());
  parallel_for(directions.size(), Schedule::even, [&](int i) {
    const Vertex& vertex = mesh.vertices[i];
    directions[i] = vertex.touches_air ? vertex.allowed_part(mesh.normal(vertex)) : dvec3(0);
  });
  // An apex on the body itself keeps the sums exact far from the origin.
  std::vector<dvec3> apexes(volumes.size());
  for (const Vertex& vertex : mesh.vertices) apexes[vertex.body] = vertex.position;
  const auto body_of = [&mesh](int quad) { return mesh.vertices[mesh.quads[quad].corners[0]].body; };
  std::vector<Cubic> cones(mesh.quads.size());
  parallel_for(cones.size(), Schedule::even,
               [&](int i) { cones[i] = cone_volume(mesh, directions, mesh.quads[i], apexes[body_of(i)]); });
  std::vector<Cubic> totals(volumes.size(), Cubic(0));
  for (int i = 0; i < std::ssize(cones); ++i) totals[body_of(i)] += cones[i];

  std::vector<double> offsets(volumes.size());
  std::ranges::transform(totals, volumes, offsets.begin(), offset_for);
  parallel_for(directions.size(), Schedule::even,
               [&](int i) { mesh.vertices[i].position += offsets[mesh.vertices[i].body] * directions[i]; });
}

}  // namespace upwell::cpu
