/// How the surface passes through a cube of eight nodes.
#pragma once

#include <array>
#include <cstdint>

#include "solver/formulas.hpp"

namespace upwell {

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

}  // namespace upwell
