#include "solver/cube_cases.hpp"

#include "base/disjoint_sets.hpp"

namespace upwell {
namespace {

std::vector<int> edges_of(int face) {
  std::vector<int> edges;
  for (int edge = 0; edge < 12; ++edge) {
    if (edge / 4 != face / 2 && (edge_start(edge) >> face / 2 & 1) == face % 2) edges.push_back(edge);
  }
  return edges;
}

CubeCase work_out(int wet_corners) {
  const auto wet = [wet_corners](int corner) { return (wet_corners >> corner & 1) != 0; };
  const auto crossed = [&](int edge) { return wet(edge_start(edge)) != wet(edge_end(edge)); };
  const auto wet_end = [&](int edge) { return wet(edge_start(edge)) ? edge_start(edge) : edge_end(edge); };

  std::array<std::vector<int>, 6> crossings;
  DisjointSets loops(12);
  for (int face = 0; face < 6; ++face) {
    std::ranges::copy_if(edges_of(face), std::back_inserter(crossings[face]), crossed);
    for (const int a : crossings[face]) {
      for (const int b : crossings[face]) {
        if (crossings[face].size() == 2 || wet_end(a) == wet_end(b)) loops.join(a, b);
      }
    }
  }

  CubeCase result;
  for (int edge = 0; edge < 12; ++edge) {
    const int first = loops.find(edge);
    result.patch_of_edge[edge] = CubeCase::none;
    if (crossed(edge)) result.patch_of_edge[edge] = first == edge ? result.patches++ : result.patch_of_edge[first];
  }
  for (int face = 0; face < 6; ++face) {
    if (crossings[face].size() == 4 && result.patches == 1) result.pinched_face = face;
  }
  return result;
}

}  // namespace

const CubeCase& cube_case(std::uint8_t wet_corners) {
  static const std::array<CubeCase, 256> cases = [] {
    std::array<CubeCase, 256> all;
    for (int i = 0; i < 256; ++i) all[i] = work_out(i);
    return all;
  }();
  return cases[wet_corners];
}

}  // namespace upwell
