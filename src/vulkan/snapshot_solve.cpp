#include "vulkan/snapshot_solve.hpp"

#include <bit>

#include "solver/owners.hpp"
#include "solver/snapshot_rows.hpp"

namespace upwell::vulkan {
namespace {

/// Where a cell in or beside a block is stored, through the device's own neighbour table.
std::size_t index_near(const Block& block, const ivec3& cell) {
  const ivec3 offset = block_of(cell) + 1;
  return std::size_t{block.neighbours[offset.x + 3 * (offset.y + 3 * offset.z)]} * block_cells +
         cell_index(within_block(cell));
}

/// A field on the faces of a block's cell.
template <class Vector>
std::array<float, 6> faces_of(const std::vector<Vector>& field, const Block& block, int index) {
  return on_faces(cell_at(index), [&](const ivec3& cell, int axis) { return field[index_near(block, cell)][axis]; });
}

class MergedCopy {
 public:
  MergedCopy(Gpu& gpu, const State& state, const Control& report, std::span<const Block> blocks,
             std::span<const vec3> wet_fraction, std::span<const vec3> velocity)
      : blocks_(blocks),
        wet_fraction_(wet_fraction),
        velocity_(velocity),
        first_(std::size_t{report.levels[1].first_slot} * block_cells),
        rows_(gpu.download<MergedRow>(state.merged_rows,
                                      std::size_t{report.levels[2].first_slot} * block_cells - first_, block_cells)),
        faces_(gpu.download<CoarseFaces>(state.coarse_faces, rows_.size(), block_cells)) {}

  glm::vec2 inflow(std::size_t index) const { return std::bit_cast<glm::vec2>(rows_[index - first_].inflow); }

  /// If the cell of the second level at this index is merged.
  void add_row(const Tank& tank, std::size_t index, const SolveSnapshot::Flow& solved, SolveSnapshot& solve) const {
    const MergedRow& row = rows_[index - first_];
    if (row.kinds == 0) return;
    const Block& block = blocks_[index / block_cells];
    const ivec3 cell = cell_at(static_cast<int>(index % block_cells));
    const auto across = [&](int side) -> std::pair<float, double> {
      const ivec3 upper = cell + side % 2 * unit(side / 2);
      if ((row.kinds >> side & 1) != 0) return {row.couplings[side], fine_flow(block, upper, side / 2)};
      const std::size_t stored = index_near(block, upper) - first_;
      return {rows_[stored].couplings[side & ~1], faces_[stored].flow[side / 2]};
    };
    add_merged_row(coarse_walls_of(tank, block.at), block.at, cell_index(cell), across, solved, solve);
  }

 private:
  /// Through the lower side of a coarse cell.
  double fine_flow(const Block& block, const ivec3& cell, int axis) const {
    const std::size_t child = blocks_[index_near(block, cell) / block_cells].children[octant_of(within_block(cell))];
    double flow = 0;
    for (int which = 0; which < 4; ++which) {
      const std::size_t face = child * block_cells + cell_index(2 * (cell & 3) + middle_face(axis, which) - unit(axis));
      flow += double{wet_fraction_[face][axis]} * velocity_[face][axis];
    }
    return flow;
  }

  std::span<const Block> blocks_;
  std::span<const vec3> wet_fraction_;
  std::span<const vec3> velocity_;
  std::size_t first_;
  std::vector<MergedRow> rows_;
  std::vector<CoarseFaces> faces_;
};

}  // namespace

SolveSnapshot snapshot_solve(Gpu& gpu, const State& state, const Control& report, const Tank& tank) {
  const std::size_t slots = report.levels[report.depth].first_slot;
  const std::size_t fine_cells = std::size_t{report.levels[1].first_slot} * block_cells;
  const auto blocks = gpu.download<Block>(state.blocks, slots);
  const auto matrix = gpu.download<vec4>(state.matrix, slots * block_cells);
  const auto inverse = gpu.download<float>(state.inverse, slots * block_cells);
  const auto wet_fraction = gpu.download<vec3>(state.wet_fraction, fine_cells);
  const auto velocity = gpu.download<vec3>(state.solved_velocity, fine_cells);
  const std::size_t solved_cells = std::size_t{report.levels[1 + report.merged_level].first_slot} * block_cells;
  const auto rhs = gpu.download<glm::vec2>(state.exact_rhs, solved_cells);
  const auto inflow = state.has_sources ? gpu.download<glm::vec2>(state.inflow, fine_cells) : rhs;
  const auto solution = gpu.download<glm::vec2>(
      state.solutions, solved_cells, std::size_t{report.solve.parity} * report.capacities.solved_slots * block_cells);
  const auto wide = [&gpu](const glm::vec2& bits) {
    return gpu.float_pairs() ? double{bits.x} + bits.y : std::bit_cast<double>(bits);
  };

  SolveSnapshot solve;
  solve.levels.resize(report.depth);
  for (std::size_t i = block_cells; i < inverse.size(); ++i) {
    if (inverse[i] == 0) continue;
    const Block& block = blocks[i / block_cells];
    const int index = static_cast<int>(i % block_cells);
    solve.levels[block.level].push_back({snapshot_cell(block.at, index), faces_of(matrix, block, index), matrix[i].w,
                                         std::abs(inverse[i]), inverse[i] > 0 ? 1U : 0U});
    if (block.level > 0) continue;
    solve.flows.push_back({faces_of(wet_fraction, block, index), faces_of(velocity, block, index), wide(rhs[i]),
                           wide(solution[i]), wide(rhs[i]) - wide(inflow[i])});
  }

  if (state.has(with_merged)) {
    const MergedCopy merged(gpu, state, report, blocks, wet_fraction, velocity);
    for (std::size_t i = fine_cells; i < solved_cells; ++i) {
      const double source = state.has_sources ? wide(rhs[i]) - wide(merged.inflow(i)) : 0;
      merged.add_row(tank, i, {.rhs = wide(rhs[i]), .solution = wide(solution[i]), .source = source}, solve);
    }
  }

  const auto factor = gpu.download<float>(state.factor, bottom_unknowns * bottom_unknowns);
  const std::size_t size = solve.levels.back().size();
  for (std::size_t i = 0; i < size * size; ++i) solve.factor.push_back(factor[i / size * bottom_unknowns + i % size]);

  static_assert(most_history == history_length);
  const uint last = std::min<uint>(report.pressure_iterations, report.step.plain_sweeps != 0 ? 1 : history_length - 1);
  for (uint i = 0; i <= last; ++i) solve.residual_history.push_back(report.history[i] / tank.cell);
  return solve;
}

}  // namespace upwell::vulkan
