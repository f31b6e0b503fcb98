#include "cpu/pressure/merged_cells.hpp"

#include <numeric>

namespace upwell::cpu {

void join_second_level(MergedCells& merged, Level& second) {
  Level& level = merged.level;
  PoissonMatrix& matrix = second.matrix;
  level.parent.resize(level.active.size());
  for_active(level, [&](int slot) {
    const int parent = level.parent[slot] = matrix.blocks.find(level.matrix.blocks.block(slot));
    for (int axis = 0; axis < 3; ++axis) {
      const float* own = level.matrix.coupling[axis][slot];
      float* sums = matrix.coupling[axis][parent];
      for (int i = 0; i < block_cells; ++i) sums[i] += 2 * own[i];
    }
  });
  for (const Junction& junction : merged.junctions) {
    const int axis = junction.side / 2;
    const ivec3 cell = cell_at(junction.merged.index) + junction.side % 2 * unit(axis);
    matrix.coupling[axis][matrix.blocks.near(level.parent[junction.merged.slot], cell)] += junction.area();
  }
}

void inject_residual(const MergedCells& merged, const Level& fine, Level& second) {
  for_active(merged.level, [&](int slot) {
    const float* unknown = merged.level.inverse_diagonal[slot];
    const float* residual = merged.level.rhs[slot];
    float* rhs = second.rhs[merged.level.parent[slot]];
    for (int i = 0; i < block_cells; ++i) rhs[i] = (1 - unknown[i]) * rhs[i] + unknown[i] * residual[i];
  });
  // The merged cells' solution is still zero.
  for (const Junction& junction : merged.junctions) {
    const auto flow = static_cast<float>(junction.area() * junction.gradient(fine.solution, 0.0F));
    const int parent = merged.level.parent[junction.merged.slot];
    second.rhs[parent][junction.merged.index] += flow;
    second.rhs[second.matrix.blocks.near(parent, cell_at(junction.merged.index) + step_to(junction.side))] -= flow;
  }
}

double extract_correction(const Level& second, float scale, MergedCells& merged) {
  Level& level = merged.level;
  return reduce_active(level, 0.0, [&](int slot) {
    const float* unknown = level.inverse_diagonal[slot];
    const float* correction = second.solution[level.parent[slot]];
    const float* residual = level.rhs[slot];
    float* solution = level.solution[slot];
    for (int i = 0; i < block_cells; ++i) solution[i] = scale * unknown[i] * correction[i];
    std::array<float, block_side> sums{};
    for (int i = 0; i < block_cells; i += block_side) {
      for (int x = 0; x < block_side; ++x) sums[x] += solution[i + x] * residual[i + x];
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
  });
}

FrozenJunctions::FrozenJunctions(const MergedCells& merged, Level& fine) : fine_(fine) {
  faces_.reserve(4 * merged.junctions.size());
  for (const Junction& junction : merged.junctions) {
    const auto gradient = static_cast<float>(junction.gradient(fine.solution, merged.level.solution[junction.merged]));
    for (int i = 0; i < 4; ++i) {
      if (junction.areas[i] == 0) continue;
      float& rhs = fine.rhs[junction.cells[i]];
      faces_.push_back({junction.cells[i], rhs, junction.areas[i] * gradient});
      rhs -= faces_.back().flow;
    }
  }
}

double FrozenJunctions::undo() {
  double product = 0;
  for (; !faces_.empty(); faces_.pop_back()) {
    const Face& face = faces_.back();
    fine_.rhs[face.cell] = face.rhs;
    product += double{face.flow} * fine_.solution[face.cell];
  }
  return product;
}

}  // namespace upwell::cpu
