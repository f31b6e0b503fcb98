#include "cpu/pressure/project.hpp"

#include "cpu/inventory/merged_solve.hpp"
#include "cpu/pressure/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/project.cpp"
#include <hwy/foreach_target.h>

#include "cpu/boundary/ghost_fluid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// The net flow into each liquid cell, in m/s through one whole face.
void inflow_block(const Grid& grid, int slot, const float* unknown, double* inflow) {
  const FaceStencil wet(grid.wet_fraction, grid.blocks, slot);
  const FaceStencil velocity(grid.solved_velocity, grid.blocks, slot);
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) {
    const Sides<HalfFloats> fractions = wet.sides(half_floats, i);
    const Sides<HalfFloats> velocities = velocity.sides(half_floats, i);
    auto sum = hn::Zero(doubles);
    for (int side = 0; side < 6; ++side) {
      const auto flow = widen(fractions[side]) * widen(velocities[side]);
      sum = side % 2 == 0 ? sum + flow : sum - flow;
    }
    hn::Store(hn::IfThenElseZero(load_wide(unknown + i) > hn::Zero(doubles), sum), doubles, inflow + i);
  }
}

void gradient_block(const Grid& grid, const Field<double>& potential, int slot, FaceField& faces) {
  const CellStencil value(potential, grid.blocks, slot);
  const CellStencil distance(grid.surface_distance, grid.blocks, slot);
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) {
    const Sides<Doubles> values = value.sides(doubles, i);
    const Sides<HalfFloats> distances = distance.sides(half_floats, i);
    for (int axis = 0; axis < 3; ++axis) {
      const auto factor = widen(ghost_factor(distance.centre(half_floats, i), distances[2 * axis]));
      const auto gradient = (value.centre(doubles, i) - values[2 * axis]) * factor;
      const auto wet = load_wide(grid.wet_fraction[axis][slot] + i) > hn::Zero(doubles);
      float* face = faces[axis][slot] + i;
      store_narrow(load_wide(face) - hn::IfThenElseZero(wet, gradient), face);
    }
  }
}

void keep_pressure(const double* solution, double scale, float* pressure) {
  for (int i = 0; i < block_cells; i += lanes_of<Doubles>) {
    store_narrow(hn::Load(doubles, solution + i) * hn::Set(doubles, scale), pressure + i);
  }
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {

HWY_EXPORT(inflow_block);
HWY_EXPORT(gradient_block);
HWY_EXPORT(keep_pressure);

void subtract_gradient(const Grid& grid, const Field<double>& potential, int slot, FaceField& faces) {
  HWY_DYNAMIC_DISPATCH(gradient_block)(grid, potential, slot, faces);
}

// The unknown is p dt / (ρ cell), in m/s: its difference across a face is the change in velocity there.
SolveResult project(const SolidField& solids, double dt, const SolveOptions& options, std::span<const Wrench> drags,
                    PoissonSolver& solver, Grid& grid, std::vector<Wrench>& impulses) {
  const double cell = solids.tank().cell;
  solver.prepare();
  // The last substep may have had bodies that are gone.
  solver.bodies = {};
  for_active(solver.fine(), [&](int slot) {
    HWY_DYNAMIC_DISPATCH(inflow_block)(grid, slot, solver.fine().inverse_diagonal[slot], solver.rhs[slot]);
  });
  const bool merges = grid.inventory.mode == Adaptive::full;
  if (merges) start_merged_pressure(solids, dt, grid, solver);
  Contacts contacts(solids, grid, solver, solids.scenery().gravity * dt);
  double squeeze = 0;
  if (solids.layout().has_sources()) {
    grid.inflow.resize(grid.blocks.size());
    for_active(solver.fine(), [&](int slot) { std::copy_n(solver.rhs[slot], block_cells, grid.inflow[slot]); });
    contacts.add_sources(drags);
    // Plain sweeps never find a constant pressure.
    if (options.method != PressureSolver::relaxation) solver.find_pistons();
    squeeze = solver.balance_sealed();
  }
  SolveResult result = solver.solve({options.tolerance * cell, options.max_iterations, options.method}, &grid.pressure);
  result.residual /= cell;
  result.squeezed = squeeze * dt / cell;
  impulses.assign(solids.scenery().impulse_count(), {});
  std::ranges::copy(drags, impulses.begin());
  if (!solver.bodies.rows.empty()) contacts.sum_impulses(true, impulses);
  solver.lower_sealed();
  contacts.sum_impulses(false, impulses);
  const JunctionValues unprojected = read_junctions(solver.merged, grid.solved_velocity);
  parallel_for(grid.blocks.size(), Schedule::even, [&](int slot) {
    subtract_gradient(grid, solver.solution, slot, grid.solved_velocity);
    HWY_DYNAMIC_DISPATCH(keep_pressure)(solver.solution[slot], cell / dt, grid.pressure[slot]);
  });
  write_junctions(solver, unprojected, endless, grid.solved_velocity);
  Wrench& domain = impulses[solids.scenery().ranges.solids];
  if (merges) domain = sum_of(domain, finish_merged_pressure(solids, dt, solver.merged, grid));
  return result;
}

}  // namespace upwell::cpu
#endif
