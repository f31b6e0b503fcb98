#include "cpu/pressure/snapshot_solve.hpp"

#include "solver/snapshot_rows.hpp"

namespace upwell::cpu {
namespace {

void add_merged_rows(const MergedCells& merged, const Grid& grid, const Tank& tank, bool has_sources, int slot,
                     SolveSnapshot& solve) {
  const ivec3 block = merged.level.matrix.blocks.block(slot);
  StockView view(grid.inventory, tank, merged.sources[slot]);
  for (int i = 0; i < block_cells; ++i) {
    if (merged.level.inverse_diagonal[slot][i] == 0) continue;
    const ivec3 cell = cell_at(i);
    const auto across = [&](int side) -> std::pair<float, double> {
      const int axis = side / 2;
      if (const ivec3 upper = cell + side % 2 * unit(axis); !view.is_junction(cell, side)) {
        return {merged.level.matrix.coupling[axis][merged.level.matrix.blocks.near(slot, upper)],
                grid.inventory.faces[view.place_of(upper)].flow[axis]};
      }
      double flow = 0;
      for (int which = 0; which < 4; ++which) {
        const CellRef face = grid.blocks.find_cell(2 * block_side * block + junction_face(cell, side, which));
        flow += double{grid.wet_fraction[axis][face]} * grid.solved_velocity[axis][face];
      }
      return {view.junction_factor(cell, side), flow};
    };
    const double rhs = merged.rhs[slot][i];
    const double source = has_sources ? rhs - merged.inflow[slot][i] : 0;
    add_merged_row(view.coarse_walls, block, i, across,
                   {.rhs = rhs, .solution = merged.solution[slot][i], .source = source}, solve);
  }
}

}  // namespace

SolveSnapshot snapshot_solve(const PoissonSolver& solver, const Grid& grid, const Tank& tank, bool has_sources) {
  SolveSnapshot solve;
  for (const int slot : solver.merged.level.active)
    add_merged_rows(solver.merged, grid, tank, has_sources, slot, solve);
  const Multigrid& multigrid = solver.multigrid();
  for (int depth = 0; depth < multigrid.depth(); ++depth) {
    const Level& level = multigrid.level(depth);
    const BlockGrid& blocks = level.matrix.blocks;
    std::vector<SolveSnapshot::Row>& rows = solve.levels.emplace_back();
    for (const int slot : level.active) {
      for (int index = 0; index < block_cells; ++index) {
        const CellRef here{slot, index};
        if (level.inverse_diagonal[here] == 0) continue;
        const auto faces = [&](const FaceField& field) {
          return on_faces(cell_at(index),
                          [&](const ivec3& at, int axis) { return field[axis][blocks.near(slot, at)]; });
        };
        rows.push_back({snapshot_cell(blocks.block(slot), index), faces(level.matrix.coupling), level.matrix.air[here],
                        level.inverse_diagonal[here], level.aggregated[here] > 0 ? 1U : 0U});
        if (depth > 0) continue;
        solve.flows.push_back({faces(grid.wet_fraction), faces(grid.solved_velocity), solver.rhs[here],
                               solver.solution[here], has_sources ? solver.rhs[here] - grid.inflow[here] : 0});
      }
    }
  }
  solve.factor = multigrid.bottom().lower_by_rows();
  for (const double residual : solver.history()) solve.residual_history.push_back(residual / tank.cell);
  return solve;
}

}  // namespace upwell::cpu
