/// How the surface passes through a cube of eight nodes.
#pragma once

#include <array>
#include <cstdint>

#include "base/math.hpp"

namespace upwell::cpu {

/// Edge 4a + u + 2v runs along axis a, offset by u along the next axis and by v along the one after. These give
/// its two corners, numbered as for `cube_corner`.
constexpr int edge_start(int edge) { return (edge & 1) << (edge / 4 + 1) % 3 | (edge >> 1 & 1) << (edge / 4 + 2) % 3; }
constexpr int edge_end(int edge) { return edge_start(edge) | 1 << edge / 4; }

struct CubeCase {
  static constexpr int none = -1;

  /// Separate pieces of surface. Where a face has liquid only at two opposite corners, they stay apart.
  int patches = 0;
  /// The patch that crosses each edge, or `none`.
  std::array<int, 12> patch_of_edge{};
  /// The face, as 2 × axis + side, that one patch crosses twice, or `none`. If two cubes share such a face, the mesh
  /// would pinch to a line there, so both take the case of their complement (Wenger 2013).
  int pinched_face = none;
};

/// Bit i of `wet_corners` is set if corner i is in liquid.
const CubeCase& cube_case(std::uint8_t wet_corners);

}  // namespace upwell::cpu
