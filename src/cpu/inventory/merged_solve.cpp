#include "cpu/inventory/merged_solve.hpp"

#include "cpu/inventory/flow_view.hpp"

namespace upwell::cpu {
namespace {

/// Calls `visit(cell, its place)` for the unknowns of a block.
template <class Visit>
void for_each_merged(const MergedCells& merged, int slot, const Visit& visit) {
  const float* unknown = merged.level.inverse_diagonal[slot];
  for (int i = 0; i < block_cells; ++i) {
    if (unknown[i] > 0) visit(cell_at(i), CellRef{slot, i});
  }
}

/// No fine face of a merged cell couples anything, and only those on junctions stay wet.
HWY_FLATTEN void close_fine_faces(const StockView& view, const ivec3& first, int child, Grid& grid,
                                  PoissonMatrix& matrix) {
  for_each_point(block_side / 2, [&](const ivec3& cell) {
    const bool own = is_merged(view.stock_at(first + cell).role);
    UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
      const bool below = is_merged(view.stock_at(first + cell - unit(axis)).role);
      for (int i = 0; i < 4 && (own || below); ++i) {
        const int middle = cell_index(2 * cell + middle_face(axis, i));
        const int lower = middle - cell_index(unit(axis));
        matrix.coupling[axis][child][lower] = 0;
        if (own && below) grid.wet_fraction[axis][child][lower] = 0;
        if (own) matrix.coupling[axis][child][middle] = grid.wet_fraction[axis][child][middle] = 0;
      }
    }
  });
}

HWY_NOINLINE Junction junction_of(const Grid& grid, StockView& view, const ivec3& corner, const ivec3& cell, int side,
                                  CellRef here) {
  Junction junction{here, side, {}, {}, {}, view.junction_factor(cell, side)};
  const ivec3 block = block_of(corner + 2 * cell);
  const int slot = grid.blocks.find(block);
  for (int i = 0; i < 4; ++i) {
    junction.cells[i] = grid.blocks.near(slot, corner - block * block_side + junction_cell(cell, side, i));
    junction.faces[i] = grid.blocks.near(slot, corner - block * block_side + junction_face(cell, side, i));
    junction.areas[i] = grid.wet_fraction[side / 2][junction.faces[i]];
  }
  return junction;
}

HWY_FLATTEN std::vector<Junction> assemble_merged_block(const Tank& tank, const Grid& grid, int slot,
                                                        MergedCells& merged) {
  Level& level = merged.level;
  const int source = merged.sources[slot];
  StockView view(grid.inventory, tank, source);
  const ivec3 corner = 2 * block_side * level.matrix.blocks.block(slot);
  for (Field<float>& faces : level.matrix.coupling) faces.fill(slot, 0);
  level.matrix.air.fill(slot, 0);
  merged.rhs.fill(slot, 0);
  for (int i = 0; i < block_cells; ++i)
    level.inverse_diagonal[slot][i] = is_merged(grid.inventory.stocks[source][i].role) ? 1 : 0;
  // A junction's faces are stored, so a cell outside the fine blocks has none.
  std::vector<Junction> junctions;
  for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
    UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) level.matrix.coupling[axis][here] =
        view.merged_coupling(cell, axis);
    if (grid.inventory.child_of(source, cell) == no_block) return;
    UPWELL_UNROLL for (int side = 0; side < 6; ++side) {
      if (view.is_junction(cell, side)) junctions.push_back(junction_of(grid, view, corner, cell, side, here));
    }
  });
  return junctions;
}

/// The faces between merged cells get the mean of their velocities, and then gravity.
HWY_FLATTEN void start_merged_faces(const Tank& tank, const vec3& kick, const MergedCells& merged, int slot,
                                    Inventory& inventory) {
  StockView view(inventory, tank, merged.sources[slot]);
  std::array<vec3, tile_cells> velocities;
  view.for_each_motion<tile_side>(ivec3(-1),
                                  [next = velocities.data()](const vec4& motion) mutable { *next++ = motion; });
  for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
    const auto& couplings = merged.level.matrix.coupling;
    const vec3 open(couplings[0][here] > 0, couplings[1][here] > 0, couplings[2][here] > 0);
    const vec3 area = open * areas_of(extent_of(view.coarse_walls, cell));
    const vec3 below(velocities[tile_index(cell - unit(0))].x, velocities[tile_index(cell - unit(1))].y,
                     velocities[tile_index(cell - unit(2))].z);
    inventory.faces[merged.sources[slot]][here.index] = {
        .area = area, .flow = area * ((velocities[tile_index(cell)] + below) / 2.0F + kick), .change = area * kick};
  });
}

void add_force_fields(const SolidField& solids, double dt, const MergedCells& merged, int slot, Inventory& inventory) {
  const int source = merged.sources[slot];
  StockView view(inventory, solids.tank(), source);
  const ShapeRanges& ranges = solids.scenery().ranges;
  ShapeView fields = solids.view(2 * inventory.blocks.block(source), at_start);
  fields.gather(ranges.drains, ranges.force_fields, clearance_reach);
  if (fields.nearby_count() == 0) return;
  for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
    CoarseFaces& faces = inventory.faces[source][here.index];
    for (int axis = 0; axis < 3; ++axis) {
      const float kick = static_cast<float>(dt) * fields.acceleration_at(view.lower_centre(cell, axis))[axis];
      faces.change[axis] += faces.area[axis] * kick;
      faces.flow[axis] += faces.area[axis] * kick;
    }
  });
}

void guess_fine_pressure(const Tank& tank, int slot, Grid& grid) {
  const Inventory& inventory = grid.inventory;
  StockView view(inventory, tank, slot);
  inventory.owned[slot].for_each([&](const ivec3& cell) {
    const Stock& stock = view.stock_at(cell);
    if (is_merged(stock.role) || stock.pressure == 0) return;
    float* pressure = grid.pressure[inventory.child_of(slot, cell)] + cell_index(2 * (cell & 3));
    if (*pressure != 0) return;
    for (int i = 0; i < 8; ++i)
      pressure[cell_index(cube_corner(i))] = view.state_near(cell, vec3(2 * cell + cube_corner(i)) + 0.5F).w;
  });
}

void keep_mean_pressure(const Tank& tank, int slot, Grid& grid) {
  Inventory& inventory = grid.inventory;
  const Walls walls = coarse_walls_of(tank, inventory.blocks.block(slot));
  inventory.owned[slot].for_each([&](const ivec3& cell) {
    Stock& stock = inventory.stocks[slot][cell_index(cell)];
    if (is_merged(stock.role)) return;
    const float* pressure = grid.pressure[inventory.child_of(slot, cell)] + cell_index(2 * (cell & 3));
    stock.pressure = 0;
    for (int i = 0; i < 8; ++i) stock.pressure += share_of_mean(walls, cell, i) * pressure[cell_index(cube_corner(i))];
  });
}

/// What the solution takes from the flow across a merged cell's lower side.
double flow_change(const MergedCells& merged, const ivec3& cell, CellRef here, int axis) {
  const PoissonMatrix& matrix = merged.level.matrix;
  return matrix.coupling[axis][here] *
         (merged.solution[here] - merged.solution[matrix.blocks.near(here.slot, cell - unit(axis))]);
}

}  // namespace

void assemble_merged(const Tank& tank, Grid& grid, PoissonSolver& solver) {
  const Inventory& inventory = grid.inventory;
  MergedCells& merged = solver.merged;
  Level& level = merged.level;
  std::vector<int> counts(inventory.blocks.size());
  parallel_for(counts.size(), Schedule::balanced, [&](int slot) {
    if (!inventory.owned[slot].any()) return;
    counts[slot] = static_cast<int>(std::count_if(inventory.stocks[slot], inventory.stocks[slot] + block_cells,
                                                  [](const Stock& stock) { return is_merged(stock.role); }));
    const StockView view(inventory, tank, slot);
    for (int octant = 0; octant < 8; ++octant) {
      const int child = inventory.children[slot][octant];
      if (child != no_block && inventory.owned[slot].with(CellMask::octant(octant)).any())
        close_fine_faces(view, cube_corner(octant) * (block_side / 2), child, grid, solver.matrix());
    }
  });

  std::vector<BlockKey> keys;
  merged.sources.clear();
  level.active.clear();
  level.unknowns = 0;
  for (int slot = 0; slot < inventory.blocks.size(); ++slot) {
    if (counts[slot] == 0) continue;
    level.active.push_back(static_cast<int>(keys.size()));
    level.unknowns += counts[slot];
    merged.sources.push_back(slot);
    keys.push_back(inventory.blocks.keys()[slot]);
  }
  const auto blocks = static_cast<int>(keys.size());
  level.matrix.set_blocks(keys == level.matrix.blocks.keys() ? std::move(level.matrix.blocks) : BlockGrid(keys));
  resize_all(blocks, level.inverse_diagonal, level.rhs, level.solution, level.scratch, merged.rhs, merged.solution,
             merged.direction);
  std::vector<std::vector<Junction>> junctions(blocks);
  parallel_for(blocks, Schedule::balanced,
               [&](int slot) { junctions[slot] = assemble_merged_block(tank, grid, slot, merged); });
  merged.junctions.clear();
  for (const std::vector<Junction>& some : junctions)
    merged.junctions.insert(merged.junctions.end(), some.begin(), some.end());
}

void start_merged_pressure(const SolidField& solids, double dt, Grid& grid, PoissonSolver& solver) {
  Inventory& inventory = grid.inventory;
  MergedCells& merged = solver.merged;
  const PoissonMatrix& matrix = merged.level.matrix;
  parallel_for(inventory.blocks.size(), Schedule::balanced,
               [&](int slot) { guess_fine_pressure(solids.tank(), slot, grid); });
  for_active(merged.level, [&](int slot) {
    start_merged_faces(solids.tank(), solids.scenery().gravity * dt, merged, slot, inventory);
    add_force_fields(solids, dt, merged, slot, inventory);
  });
  for_active(merged.level, [&](int slot) {
    const int source = merged.sources[slot];
    merged.direction.fill(slot, 0);
    for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
      double inflow = 0;
      UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
        inflow += inventory.faces[source][here.index].flow[axis];
        if (matrix.coupling[axis][matrix.blocks.near(slot, cell + unit(axis))] > 0)
          inflow -= inventory.faces[inventory.blocks.near(source, cell + unit(axis))].flow[axis];
      }
      merged.rhs[here] = inflow;
      merged.direction[here] = inventory.stocks[source][here.index].pressure;
    });
  });
  for (const Junction& junction : merged.junctions) {
    for (int i = 0; i < 4; ++i) {
      const double flow = double{junction.areas[i]} * grid.solved_velocity[junction.side / 2][junction.faces[i]];
      merged.rhs[junction.merged] += junction.side % 2 == 0 ? flow : -flow;
    }
  }
  if (!solids.layout().has_sources()) return;
  merged.inflow.resize(matrix.blocks.size());
  for_active(merged.level, [&](int slot) { std::copy_n(merged.rhs[slot], block_cells, merged.inflow[slot]); });
}

JunctionValues read_junctions(const MergedCells& merged, const FaceField& faces) {
  JunctionValues values(merged.junctions.size());
  parallel_for(values.size(), Schedule::even, [&](int index) {
    const Junction& junction = merged.junctions[index];
    for (int i = 0; i < 4; ++i) values[index][i] = faces[junction.side / 2][junction.faces[i]];
  });
  return values;
}

void write_junctions(const PoissonSolver& solver, const JunctionValues& values, float limit, FaceField& faces) {
  parallel_for(values.size(), Schedule::even, [&](int index) {
    const Junction& junction = solver.merged.junctions[index];
    const double outward = junction.gradient(solver.solution, solver.merged.solution[junction.merged]);
    const double gradient = std::clamp<double>(junction.side % 2 == 0 ? -outward : outward, -limit, limit);
    for (int i = 0; i < 4; ++i) {
      if (junction.areas[i] > 0)
        faces[junction.side / 2][junction.faces[i]] = static_cast<float>(values[index][i] - gradient);
    }
  });
}

Wrench finish_merged_pressure(const SolidField& solids, double dt, const MergedCells& merged, Grid& grid) {
  const Tank& tank = solids.tank();
  Inventory& inventory = grid.inventory;
  parallel_for(inventory.blocks.size(), Schedule::balanced, [&](int slot) { keep_mean_pressure(tank, slot, grid); });
  const vec3 kick = solids.scenery().gravity * dt;
  const auto finish_block = [&](int slot) {
    const int source = merged.sources[slot];
    StockView view(inventory, tank, source);
    const vec3 corner = 2 * block_side * inventory.blocks.block(source);
    const bool by_wall =
        largest(view.coarse_walls.first_cell) == 0 || smallest(view.coarse_walls.end_cell) <= 2 * block_side;
    Wrench impulse{};
    for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
      CoarseFaces& faces = inventory.faces[source][here.index];
      UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
        const double change = flow_change(merged, cell, here, axis);
        faces.flow[axis] = static_cast<float>(faces.flow[axis] - change);
        faces.change[axis] = static_cast<float>(faces.change[axis] - change);
      }
      inventory.stocks[source][here.index].pressure = static_cast<float>(merged.solution[here] * tank.cell / dt);
      if (by_wall)
        impulse = sum_of(impulse, view.wall_impulse(cell, corner, static_cast<float>(merged.solution[here]), kick));
    });
    return impulse;
  };
  return reduce_active(merged.level, Wrench{}, finish_block,
                       [](const Wrench& a, const Wrench& b) { return sum_of(a, b); });
}

float start_merged_density(const Tank& tank, const DensityOptions& options, const Inventory& inventory,
                           MergedCells& merged) {
  const auto start_block = [&](int slot) {
    const Walls walls = coarse_walls_of(tank, merged.level.matrix.blocks.block(slot));
    float peak = 0;
    for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
      const float error = fill_of(walls, cell, inventory.stocks[merged.sources[slot]][here.index].content.w) - 1;
      merged.rhs[here] = merged_size * options.rate * std::clamp(error, -options.max_error, options.max_error);
      peak = std::max(peak, std::abs(error));
    });
    return peak;
  };
  return reduce_active(merged.level, 0.0F, start_block, Largest());
}

void finish_merged_density(const MergedCells& merged, float max_shift, Inventory& inventory) {
  for_active(merged.level, [&](int slot) {
    for_each_merged(merged, slot, [&](const ivec3& cell, CellRef here) {
      CoarseFaces& faces = inventory.faces[merged.sources[slot]][here.index];
      UPWELL_UNROLL for (int axis = 0; axis < 3; ++axis) {
        const float most = max_shift * faces.area[axis];
        faces.drift[axis] = std::clamp(static_cast<float>(-flow_change(merged, cell, here, axis)), -most, most);
      }
    });
  });
}

}  // namespace upwell::cpu
