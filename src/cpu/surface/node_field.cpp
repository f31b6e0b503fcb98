#include "cpu/surface/node_field.hpp"

#include "base/disjoint_sets.hpp"
#include "base/parallel.hpp"
#include "solver/meshing.hpp"

namespace upwell::cpu {
namespace {

void find_levels(const Grid& grid, int slot, float* levels) {
  Tile wettest;
  load_tile(grid.surface_distance, grid.blocks, slot, wettest);
  // Each pass leaves the least of three values at the first of them.
  for (const int stride : tile_stride) {
    for (int i = 0; i < tile_cells - 2 * stride; ++i) {
      wettest[i] = std::min(wettest[i], std::min(wettest[i + stride], wettest[i + 2 * stride]));
    }
  }
  for (int i = 0; i < block_cells; ++i) {
    levels[i] = mesh_level(grid.surface_distance[slot][i], wettest[tile_index(cell_at(i) - 1)]);
  }
}

/// Trilinear, from the `seen` corners that are not buried. `position` is in cells from the centre of the block's first
/// cell.
float interpolate(const Tile& levels, const vec3& position, uint seen) {
  const ivec3 base = glm::floor(position);
  if (vec3(base) == position && (seen & 1) != 0) return levels[tile_index(base)];
  float sum = 0;
  float total = 0;
  for (int i = 0; i < 8; ++i) {
    const float level = levels[tile_index(base + cube_corner(i))];
    const float weight =
        level == level_in_solid || (seen >> i & 1) == 0 ? 0 : corner_weight(cube_corner(i), position - vec3(base));
    sum += weight * level;
    total += weight;
  }
  return total > 0 ? sum / total : level_in_solid;
}

/// Among the cells from `first` to `last`.
bool has_buried_cells(const Tile& levels, const ivec3& first, const ivec3& last) {
  bool found = false;
  for_each_point(glm::max(first, -1), glm::min(last, block_side) + 1,
                 [&](const ivec3& cell) { found |= levels[tile_index(cell)] == level_in_solid; });
  return found;
}

/// Where the nodes of a block lie among its cells' centres, along one axis.
struct NodePlace {
  int base;
  float fraction;
};

/// As `interpolate` where every corner counts, one axis at a time. `nodes` has `side` along each.
void interpolate_all(const Tile& levels, const std::array<std::vector<NodePlace>, 3>& places, int side, float* nodes) {
  const auto& [xs, ys, zs] = places;
  const int width = static_cast<int>(xs.size());
  const auto mix_rows = [width](const float* low, const float* high, float fraction, float* to) {
    for (int x = 0; x < width; ++x) to[x] = low[x] + fraction * (high[x] - low[x]);
  };
  std::vector<float> rows(std::size_t{tile_side} * tile_side * width);
  for (int row = 0; row < tile_side * tile_side; ++row) {
    for (int x = 0; x < width; ++x) {
      const float* cell = &levels[row * tile_side + xs[x].base + 1];
      rows[row * width + x] = cell[0] + xs[x].fraction * (cell[1] - cell[0]);
    }
  }
  std::vector<float> plane(std::size_t{tile_side} * width);
  for (int z = 0; z < std::ssize(zs); ++z) {
    for (int y = 0; y < tile_side; ++y) {
      const float* low = &rows[((zs[z].base + 1) * tile_side + y) * width];
      mix_rows(low, low + tile_side * width, zs[z].fraction, &plane[y * width]);
    }
    for (int y = 0; y < std::ssize(ys); ++y) {
      const float* low = &plane[(ys[y].base + 1) * width];
      mix_rows(low, low + width, ys[y].fraction, nodes + side * (y + side * z));
    }
  }
}

class NodeView : public ShapeView {
 public:
  NodeView(const SolidField& solids, const BlockGrid& blocks, int slot)
      : ShapeView(solids.near(blocks.block(slot), at_end)),
        has_thin_walls(any_nearby(shape_thin)),
        solids_(solids),
        blocks_(blocks),
        slot_(slot) {}

  const bool has_thin_walls;
  uint sight_of(const ivec3& cell) const { return solids_.sight(blocks_.near(slot_, cell)); }
#include "solver/shared/sight.h"

 private:
  const SolidField& solids_;
  const BlockGrid& blocks_;
  int slot_;
};

BlockGrid with_blocks_above(const Grid& grid) {
  std::vector<BlockKey> keys = grid.inventory.owned_fine_blocks();
  keys.insert(keys.end(), grid.blocks.keys().begin(), grid.blocks.keys().end());
  const BlockGrid blocks(keys);
  for (int slot = 0; slot < blocks.size(); ++slot) {
    for (int i = 1; i < 8; ++i) {
      if (blocks.neighbour(slot, cube_corner(i)) == no_block)
        keys.push_back(block_key(blocks.block(slot) + cube_corner(i)));
    }
  }
  return BlockGrid(std::move(keys));
}

}  // namespace

NodeField::NodeField(const Grid& grid, const SolidField& solids, double detail)
    : side_(nodes_per_block(detail)),
      end_(nodes_in_tank(solids.tank(), side_)),
      blocks_(with_blocks_above(grid)),
      values_(blocks_.size()) {
  Field<float> levels(level_in_air);
  levels.resize(blocks_.size());
  parallel_for(blocks_.size(), Schedule::even, [&](int slot) {
    const ivec3 block = blocks_.block(slot);
    if (const int stored = grid.blocks.find(block); stored != no_block) return find_levels(grid, stored, levels[slot]);
    // A block that the grid does not store is all merged cells, or all air.
    const bool deep = grid.inventory.owns(block * (block_side / 2));
    levels.fill(slot, deep ? -level_in_air : level_in_air);
    if (deep) fill_to_walls(slot);
  });
  parallel_for(grid.blocks.size(), Schedule::balanced, [&](int slot) { sample_block(grid, levels, solids, slot); });
  label_bodies();
}

void NodeField::fill_to_walls(int slot) {
  Block& block = values_[slot];
  const ivec3 end = glm::min(end_ - blocks_.block(slot) * side_, side_);
  if (end == ivec3(side_)) {
    block.body = 0;
    return;
  }
  block.levels.assign(index_of({0, 0, side_}), level_in_wall);
  for_each_point(ivec3(0), end, [&](const ivec3& node) { block.levels[index_of(node)] = -level_in_air; });
}

void NodeField::sample_block(const Grid& grid, const Field<float>& cell_levels, const SolidField& solids,
                             int grid_slot) {
  const ivec3 coordinates = grid.blocks.block(grid_slot);
  const int slot = blocks_.find(coordinates);
  Block& block = values_[slot];
  Tile levels;
  load_tile(cell_levels, blocks_, slot, levels);
  const auto wet = std::count_if(levels.begin(), levels.begin() + tile_cells, [](float level) { return level > 0; });
  if (wet == 0) return;
  const SolidBlock* solid = solids.block(grid_slot);
  if (wet == tile_cells && solid == nullptr) {
    block.body = 0;
    return;
  }
  // Sampling stops at the outermost cell centres, which mirrors the liquid in the walls.
  const vec3 first = -coordinates * block_side;
  const vec3 last = solids.tank().cells - 1 - coordinates * block_side;
  NodeView view(solids, grid.blocks, grid_slot);
  block.levels.assign(index_of({0, 0, side_}), level_in_wall);
  const ivec3 end = glm::min(end_ - coordinates * side_, side_);
  const auto position_of = [this](const ivec3& node) { return vec3((dvec3(node) + 0.5) * spacing()); };
  if (solid == nullptr && !view.has_thin_walls && !has_buried_cells(levels, first, last)) {
    std::array<std::vector<NodePlace>, 3> places;
    for (int node = 0; node < side_; ++node) {
      const vec3 from_centre = glm::clamp(position_of(ivec3(node)) - 0.5F, first, last);
      const vec3 base = glm::floor(from_centre);
      for (int axis = 0; axis < 3; ++axis) {
        if (node < end[axis]) places[axis].push_back({static_cast<int>(base[axis]), from_centre[axis] - base[axis]});
      }
    }
    if (smallest(end) > 0) interpolate_all(levels, places, side_, block.levels.data());
    return;
  }
  for_each_point(ivec3(0), end, [&](const ivec3& node) {
    const vec3 position = position_of(node);
    const bool blocked =
        solid != nullptr && solid->clearances[cell_index(ivec3(position))] < 1 && view.solid_at(position).distance <= 0;
    block.levels[index_of(node)] =
        blocked ? level_in_solid
                : interpolate(levels, glm::clamp(position - 0.5F, first, last), view.corners_for_node(position));
  });
}

bool NodeField::is_plain(int slot) const {
  for (int i = 0; i < 8; ++i) {
    const int other = blocks_.neighbour(slot, -cube_corner(i));
    if (other != no_block && !values_[other].levels.empty()) return false;
    if ((other == no_block ? no_body : values_[other].body) != values_[slot].body) return false;
  }
  return true;
}

float NodeField::level(int slot, const ivec3& node) const {
  const ivec3 global = blocks_.block(slot) * side_ + node;
  if (smallest(global) < 0 || smallest(end_ - global) <= 0) return level_in_wall;
  const CellRef found = near(slot, node);
  if (found.slot == no_block) return level_in_air;
  const Block& block = values_[found.slot];
  if (!block.levels.empty()) return block.levels[found.index];
  return block.body == no_body ? level_in_air : -level_in_air;
}

void NodeField::load_row(int slot, int y, int z, float* row) const {
  row[0] = level(slot, {-1, y, z});
  const ivec3 global = blocks_.block(slot) * side_ + ivec3(0, y, z);
  const int inside = smallest(global) < 0 || smallest(end_ - global) <= 0 ? 0 : std::min(end_.x - global.x, side_);
  const CellRef found = near(slot, {0, y, z});
  if (found.slot == no_block || values_[found.slot].levels.empty()) {
    std::fill_n(row + 1, inside, level(slot, {0, y, z}));
  } else {
    std::copy_n(&values_[found.slot].levels[found.index], inside, row + 1);
  }
  std::fill(row + 1 + inside, row + 1 + side_, level_in_wall);
}

int NodeField::body(int slot, const ivec3& node) const {
  const CellRef found = near(slot, node);
  if (found.slot == no_block) return no_body;
  const Block& block = values_[found.slot];
  return block.bodies.empty() ? block.body : block.bodies[found.index];
}

int NodeField::label_block(Block& block) const {
  if (block.levels.empty()) return block.body == no_body ? 0 : 1;
  const int nodes = static_cast<int>(block.levels.size());
  DisjointSets sets(nodes);
  const auto wet = [&block](int i) { return block.levels[i] > 0; };
  // A run of wet nodes along x is known by its first.
  std::vector<int> run_of(nodes);
  for_each_point(side_, [&](const ivec3& node) {
    const int i = index_of(node);
    if (!wet(i)) return;
    const bool goes_on = node.x > 0 && wet(i - 1);
    run_of[i] = goes_on ? run_of[i - 1] : i;
    for (int axis = 1; axis < 3; ++axis) {
      const int below = i - index_of(unit(axis));
      if (node[axis] > 0 && wet(below) && !(goes_on && wet(below - 1))) sets.join(run_of[i], run_of[below]);
    }
  });
  int count = 0;
  block.bodies.assign(nodes, no_body);
  for (int i = 0; i < nodes; ++i) {
    if (!wet(i)) continue;
    const int first = run_of[i] == i ? sets.find(i) : run_of[i];
    block.bodies[i] = first == i ? count++ : block.bodies[first];
  }
  return count;
}

void NodeField::label_bodies() {
  const auto relabel = [this](const auto& new_label) {
    parallel_for(values_.size(), Schedule::even, [&](int slot) {
      const auto update = [&](int& body) { body = body == no_body ? no_body : new_label(slot, body); };
      update(values_[slot].body);
      std::ranges::for_each(values_[slot].bodies, update);
    });
  };
  std::vector<int> starts(values_.size() + 1);
  parallel_for(values_.size(), Schedule::balanced, [&](int slot) { starts[slot + 1] = label_block(values_[slot]); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  relabel([&](int slot, int body) { return starts[slot] + body; });

  std::vector<std::vector<std::pair<int, int>>> touching(values_.size());
  parallel_for(values_.size(), Schedule::balanced, [&](int slot) {
    if (starts[slot] == starts[slot + 1]) return;
    for (int axis = 0; axis < 3; ++axis) {
      for_each_point(ivec3(0), side_ - (side_ - 1) * unit(axis), [&](const ivec3& node) {
        const std::pair pair{body(slot, node), body(slot, node - unit(axis))};
        if (pair.first == no_body || pair.second == no_body) return;
        if (touching[slot].empty() || touching[slot].back() != pair) touching[slot].push_back(pair);
      });
    }
  });
  DisjointSets sets(starts.back());
  for (const auto& pairs : touching) {
    for (const auto& [a, b] : pairs) sets.join(a, b);
  }
  std::vector<int> merged(starts.back());
  for (int i = 0; i < starts.back(); ++i) merged[i] = sets.find(i) == i ? body_count_++ : merged[sets.find(i)];
  relabel([&](int /*slot*/, int body) { return merged[body]; });
}

}  // namespace upwell::cpu
