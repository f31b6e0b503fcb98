#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "scene/layout.hpp"
#include "solver/block.hpp"
#include "solver/formulas.hpp"

namespace upwell::cpu {

struct SolidPoint {
  /// In cells, negative inside.
  float distance;
  /// Points out of the solid. Not of unit length.
  vec3 gradient;
};

/// A face inside a solid, near enough to its surface for particles to read it.
struct ClosedFace {
  int axis;
  ivec3 cell;
  vec3 normal;
};

/// The solids in one block that they pass through or near.
struct SolidSamples {
  /// The distance is sampled every half cell, both of the block's sides included.
  static constexpr int nodes = 2 * block_side + 1;
  static int node_index(const ivec3& node) { return node.x + nodes * (node.y + nodes * node.z); }

  /// Interpolates at a position in the block.
  SolidPoint at(const vec3& position) const;

  std::array<float, std::size_t{nodes} * nodes * nodes> distance;
  /// As if there were no walls.
  std::array<std::array<float, block_cells>, 3> open_fraction;
  /// A full cell's density with its particles on the seed lattice, and with them spread evenly. Walls included.
  std::array<float, block_cells> capacity;
  std::array<float, block_cells> spread_capacity;
  /// What a cell's pooled density is, as a share of its pooled capacity, under each of the levels of `level_fills`.
  std::array<std::array<float, block_cells>, fill_levels> level_shares;
  /// Whether the solid nearest to a cell holds the liquid back.
  std::bitset<block_cells> no_slip;
  std::vector<ClosedFace> closed_faces;
};

struct SolidBlock {
  /// No point of the block is nearer to a solid than this, in cells.
  float clearance = 0;
  /// Null where solids are too far off to touch the block's cells.
  std::unique_ptr<SolidSamples> samples;
};

SolidBlock sample_solids(const Layout& layout, const ivec3& block);

}  // namespace upwell::cpu
