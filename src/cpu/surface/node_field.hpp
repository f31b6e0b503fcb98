#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"

namespace upwell::cpu {

inline constexpr int no_body = -1;

/// The liquid sampled at the centres of mesh cells, in blocks that match the grid's.
class NodeField {
 public:
  struct Block {
    /// Both are empty if all nodes are alike: liquid of `body`, or air if that is `no_body`.
    std::vector<float> levels;
    std::vector<int> bodies;
    int body = no_body;
  };

  /// Samples the grid's fill, and numbers the connected bodies of liquid.
  NodeField(const Grid& grid, const SolidField& solids, double detail);

  /// The liquid's blocks and those just above them on each axis, where the mesh may close.
  const BlockGrid& blocks() const { return blocks_; }
  /// Nodes along a block's side.
  int side() const { return side_; }
  /// Cells between two nodes.
  double spacing() const { return static_cast<double>(block_side) / side_; }
  int body_count() const { return body_count_; }

  /// Whether the block and the seven below it are all liquid or all air.
  bool is_plain(int slot) const;
  /// The body that fills the whole block, or `no_body`.
  int filling_body(int slot) const { return values_[slot].body; }

  /// A node or a cube, given from the corner of block `slot`, in it or in one of its neighbours.
  CellRef near(int slot, const ivec3& node) const {
    const ivec3 offset = ivec3(glm::greaterThanEqual(node, ivec3(side_))) - ivec3(glm::lessThan(node, ivec3(0)));
    return {blocks_.neighbour(slot, offset), index_of(node - offset * side_)};
  }
  int index_of(const ivec3& node) const { return node.x + side_ * (node.y + side_ * node.z); }

  float level(int slot, const ivec3& node) const;
  /// The levels from x = −1 to the block's end.
  void load_row(int slot, int y, int z, float* row) const;
  int body(int slot, const ivec3& node) const;

 private:
  void fill_to_walls(int slot);
  void sample_block(const Grid& grid, const Field<float>& cell_levels, const SolidField& solids, int grid_slot);
  /// Numbers a block's own bodies from 0, and returns how many there are.
  int label_block(Block& block) const;
  void label_bodies();

  int side_;
  /// Nodes between the walls, on each axis.
  ivec3 end_;
  BlockGrid blocks_;
  std::vector<Block> values_;
  int body_count_ = 0;
};

}  // namespace upwell::cpu
