#include "cpu/density/correct_density.hpp"

#include "cpu/inventory/merged_solve.hpp"
#include "cpu/pressure/project.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/density/correct_density.cpp"
#include <hwy/foreach_target.h>

#include "cpu/grid/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Writes the volume that each cell should push out, and returns the largest error.
float excess_block(const Grid& grid, const SolidBlock* solids, const Level& level, const DensityOptions& options,
                   int slot, double* rhs) {
  alignas(64) std::array<std::int32_t, block_cells> sights{};
  if (solids != nullptr && solids->divided) {
    for (const auto& [index, cut] : solids->cuts) sights[index] = static_cast<int>(cut.sight);
  }
  const CellStencil excess(grid.excess, grid.blocks, slot);
  const CellStencil capacity(grid.capacity, grid.blocks, slot);
  const CellStencil unknown(level.inverse_diagonal, grid.blocks, slot);
  alignas(64) std::array<float, block_cells> outflow;
  V peak = zero();
  for (int i = 0; i < block_cells; i += lanes) {
    const V room = capacity.centre(floats, i);
    V error = excess.centre(floats, i);
    // Particles on a solid leave part of their weight in its cells, which have no equation. Their open neighbours
    // answer for it, or liquid would pile up on solids unseen.
    const Sides<Floats> excesses = excess.sides(floats, i);
    const Sides<Floats> capacities = capacity.sides(floats, i);
    const Sides<Floats> unknowns = unknown.sides(floats, i);
    for (int side = 0; side < 6; ++side) {
      const V share = hn::IfThenElseZero(unknowns[side] == zero(), hn::Max(room - capacities[side], zero()));
      const auto crossed = hn::RebindMask(floats, hn::TestBit(hn::Load(ints, &sights[i]), hn::Set(ints, 1 << side)));
      error = hn::MulAdd(hn::IfThenZeroElse(crossed, share), excesses[side], error);
    }
    // Next to air a cell is rightly less than full. Everywhere else both signs count: correcting compression alone
    // would swell the liquid.
    const V lowest = hn::IfThenZeroElse(load(level.matrix.air[slot] + i) > zero(), splat(-options.max_error));
    error = hn::IfThenElseZero(unknown.centre(floats, i) > zero(), hn::Clamp(error, lowest, splat(options.max_error)));
    peak = hn::Max(peak, hn::Abs(error));
    store(error * splat(options.rate), &outflow[i]);
  }
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) hn::Store(load_wide(&outflow[i]), doubles, rhs + i);
  return max_of(peak);
}

void limit_block(float limit, float* shift) {
  for (int i = 0; i < block_cells; i += lanes)
    store(hn::Clamp(load(shift + i), splat(-limit), splat(limit)), shift + i);
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {

HWY_EXPORT(excess_block);
HWY_EXPORT(limit_block);

void correct_density(const SolidField& solids, const DensityOptions& options, PoissonSolver& solver, Grid& grid) {
  const auto excess = [&](int slot) {
    return HWY_DYNAMIC_DISPATCH(excess_block)(grid, solids.block(slot), solver.fine(), options, slot, solver.rhs[slot]);
  };
  const bool needed =
      options.max_iterations > 0 &&
      std::max(reduce_active(solver.fine(), 0.0F, excess, Largest()),
               start_merged_density(solids.tank(), options, grid.inventory, solver.merged)) > options.tolerance;
  if (needed) solver.solve_roughly(options.reduction, options.max_iterations);
  parallel_for(grid.blocks.size(), Schedule::even, [&](int slot) {
    for (Field<float>& shift : grid.shift) shift.fill(slot, 0);
    if (!needed) return;
    subtract_gradient(grid, solver.solution, slot, grid.shift);
    for (Field<float>& shift : grid.shift) HWY_DYNAMIC_DISPATCH(limit_block)(options.max_shift, shift[slot]);
  });
  if (!needed) return;
  write_junctions(solver, JunctionValues(solver.merged.junctions.size(), vec4(0)), options.max_shift, grid.shift);
  finish_merged_density(solver.merged, options.max_shift, grid.inventory);
}

}  // namespace upwell::cpu
#endif
