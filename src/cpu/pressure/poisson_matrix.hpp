#pragma once

#include "cpu/grid/field.hpp"

namespace upwell::cpu {

/// A Poisson operator on sparse blocks, never formed as a matrix:
///
///     (A x)[i] = air[i] x[i] + Σ over the six faces of coupling[face] (x[i] − x[neighbour])
///
/// Each face is stored once, so A is exactly symmetric. The Dirichlet part stands apart from the couplings, so a
/// constant gives exactly zero in the interior. A cell with neither is no unknown, and vectors are zero there.
struct PoissonMatrix {
  void set_blocks(BlockGrid next) {
    blocks = std::move(next);
    resize_all(blocks.size(), coupling, air);
  }

  BlockGrid blocks;
  FaceField coupling;
  Field<float> air;
};

}  // namespace upwell::cpu
