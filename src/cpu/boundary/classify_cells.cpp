#include "cpu/boundary/classify_cells.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "cpu/boundary/beside_solids.hpp"
#include "cpu/boundary/walls.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/boundary/classify_cells.cpp"
#include <hwy/foreach_target.h>

#include "cpu/boundary/ghost_fluid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

using Profile1D = std::array<float, block_side>;

/// Writes the product of one profile for each axis.
void fill_product(const std::array<Profile1D, 3>& profiles, float* out) {
  for (int row = 0; row < block_side * block_side; ++row) {
    const auto across = hn::Set(row_floats, profiles[1][row % block_side] * profiles[2][row / block_side]);
    for (int x = 0; x < block_side; x += lanes_of<RowFloats>) {
      hn::Store(hn::LoadU(row_floats, &profiles[0][x]) * across, row_floats, out + row * block_side + x);
    }
  }
}

/// As `excess_of`.
void find_excess(const float* density, const float* seeded, const float* spread, float* excess) {
  for (int i = 0; i < block_cells; i += lanes) {
    const V low = hn::Min(load(seeded + i), load(spread + i));
    const V high = hn::Max(load(seeded + i), load(spread + i));
    store(load(density + i) - hn::Clamp(load(density + i), low, high), excess + i);
  }
}

void cut_cells(const SolidField& solids, Grid& grid, int slot) {
  const WallPairs walls(solids.tank(), grid.blocks.block(slot));

  std::array<Profile1D, 3> width{};
  std::array<Profile1D, 3> capacity{};
  std::array<Profile1D, 3> spread{};
  const Walls all_walls = walls_of(solids.tank(), grid.blocks.block(slot));
  for (int i = 0; i < block_side; ++i) {
    const SeedWeights weights = seed_weights(all_walls, ivec3(i));
    for (int axis = 0; axis < 3; ++axis) {
      width[axis][i] = walls[axis].width(i);
      for (int seed = 0; seed < 4; ++seed) {
        capacity[axis][i] += weights.seeded[seed][axis];
        spread[axis][i] += weights.spread[seed][axis];
      }
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Profile1D, 3> open = width;
    for (int i = 0; i < block_side; ++i) open[axis][i] = walls[axis].inner_face(i) ? 1 : 0;
    fill_product(open, grid.open_fraction[axis][slot]);
  }

  fill_product(capacity, grid.capacity[slot]);
  fill_product(spread, grid.excess[slot]);
  find_excess(grid.density[slot], grid.capacity[slot], grid.excess[slot], grid.excess[slot]);
  if (solids.block(slot) != nullptr) apply_cuts(*solids.block(slot), grid, slot);
}

/// The fill is density over capacity. A cell that a wall cuts holds few particles, so it pools them with the
/// neighbours that are more open than itself.
float find_surface(const SolidField& solids, Grid& grid, int slot) {
  const CellStencil density(grid.density, grid.blocks, slot);
  const CellStencil capacity(grid.capacity, grid.blocks, slot);
  V peak = zero();
  for (int i = 0; i < block_cells; i += lanes) {
    const V own_capacity = capacity.centre(floats, i);
    V liquid = density.centre(floats, i);
    V room = own_capacity;
    peak = hn::Max(peak, hn::IfThenElseZero(liquid > zero(), liquid + splat(1) - own_capacity));
    if (!hn::AllTrue(floats, own_capacity == splat(1))) {
      const Sides<Floats> densities = density.sides(floats, i);
      const Sides<Floats> capacities = capacity.sides(floats, i);
      for (int side = 0; side < 6; ++side) {
        const V share = hn::Max(hn::Min(capacities[side], splat(1)) - own_capacity, zero());
        liquid = hn::MulAdd(share, densities[side], liquid);
        room = hn::MulAdd(share, capacities[side], room);
      }
    }
    V distance = splat(surface_fill) - liquid / room;
    // As `without_void`.
    const auto thinned = hn::And(distance >= zero(), density.centre(floats, i) > zero());
    if (!hn::AllFalse(floats, thinned)) {
      const Sides<Floats> densities = density.sides(floats, i);
      const Sides<Floats> capacities = capacity.sides(floats, i);
      V liquid_around = zero();
      V room_around = zero();
      for (int side = 0; side < 6; ++side) {
        liquid_around += densities[side];
        room_around += capacities[side];
      }
      const V fill = hn::Min(liquid_around / hn::Max(room_around, splat(least_enclosure)), splat(1));
      const auto enclosed = hn::And(room_around > splat(least_enclosure), fill > splat(enclosing_fill));
      distance = hn::IfThenElse(hn::And(thinned, enclosed), splat(enclosing_fill) - fill, distance);
    }
    store(hn::IfThenElse(room < splat(least_support), splat(buried), distance), grid.surface_distance[slot] + i);
  }
  if (solids.block(slot) != nullptr) find_surface_beside_solids(solids, grid, slot);
  return max_of(peak);
}

void assemble_matrix(Grid& grid, PoissonMatrix& matrix, int slot) {
  const CellStencil distance(grid.surface_distance, grid.blocks, slot);
  const FaceStencil open(grid.open_fraction, grid.blocks, slot);
  for (int i = 0; i < block_cells; i += lanes) {
    const V own = distance.centre(floats, i);
    const Sides<Floats> others = distance.sides(floats, i);
    const Sides<Floats> fractions = open.sides(floats, i);
    V air = zero();
    for (int side = 0; side < 6; ++side) {
      const V wetter = hn::Min(own, others[side]);
      const V drier = hn::Max(own, others[side]);
      const V wet = hn::IfThenElseZero(hn::And(wetter < zero(), drier < splat(buried)), fractions[side]);
      const auto surface = hn::And(own < zero(), others[side] >= zero());
      air += hn::IfThenElseZero(surface, wet * ghost_factor(own, others[side]));
      if (side % 2 == 0) {
        store(wet, grid.wet_fraction[side / 2][slot] + i);
        store(hn::IfThenElseZero(drier < zero(), wet), matrix.coupling[side / 2][slot] + i);
      }
    }
    store(air, matrix.air[slot] + i);
  }
}

/// Appends the index of each wet face across `axis` that has no weight.
void find_empty_faces(const Grid& grid, int slot, int axis, std::vector<int>& faces) {
  for (int i = 0; i < block_cells; i += lanes) {
    const auto wet = load(grid.wet_fraction[axis][slot] + i) > zero();
    std::uint64_t empty = bits_of(hn::And(wet, load(grid.weight[axis][slot] + i) == zero()));
    for (; empty != 0; empty &= empty - 1) faces.push_back(i + std::countr_zero(empty));
  }
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {

HWY_EXPORT(cut_cells);
HWY_EXPORT(find_surface);
HWY_EXPORT(assemble_matrix);
HWY_EXPORT(find_empty_faces);

namespace {

/// Where two walls cut a cell very thin, particles are too few to tell its fill. The inventory can, and merged cells
/// need all the faces around them open.
void open_owned_corners(const Tank& tank, int slot, Grid& grid) {
  const ivec3 first = grid.blocks.block(slot) * block_side;
  const ivec3 end = tank.cells - first;
  const ivec3 at_wall(glm::lessThanEqual(end, ivec3(block_side)));
  if (!has_band(grid.inventory.mode) || at_wall.x + at_wall.y + at_wall.z < 2) return;
  for_each_point(ivec3(0), glm::min(end, block_side), [&](const ivec3& cell) {
    float& distance = grid.surface_distance[slot][cell_index(cell)];
    if (distance == buried && grid.inventory.owns((first + cell) >> 1)) distance = surface_fill - 1;
  });
}

}  // namespace

double classify_cells(const SolidField& solids, Grid& grid, PoissonMatrix& matrix) {
  const int blocks = grid.blocks.size();
  matrix.set_blocks(grid.blocks);
  parallel_for(blocks, Schedule::balanced, [&](int slot) { HWY_DYNAMIC_DISPATCH(cut_cells)(solids, grid, slot); });
  const float peak = parallel_reduce(
      blocks, Schedule::balanced, 0.0F,
      [&](int slot) {
        const float own = HWY_DYNAMIC_DISPATCH(find_surface)(solids, grid, slot);
        open_owned_corners(solids.tank(), slot, grid);
        return own;
      },
      Largest());
  parallel_for(blocks, Schedule::even, [&](int slot) { HWY_DYNAMIC_DISPATCH(assemble_matrix)(grid, matrix, slot); });
  return peak;
}

void fill_empty_faces(Grid& grid) {
  parallel_for(grid.blocks.size(), Schedule::even, [&](int slot) {
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<int> faces;
      HWY_DYNAMIC_DISPATCH(find_empty_faces)(grid, slot, axis, faces);
      for (const int face : faces) {
        float momentum = 0;
        float weight = 0;
        for_each_point(cell_at(face) - 1, cell_at(face) + 2, [&](const ivec3& cell) {
          const CellRef other = grid.blocks.near(slot, cell);
          if (grid.weight[axis][other] == 0) return;  // Another thread may be writing its velocity.
          momentum += grid.weight[axis][other] * grid.velocity[axis][other];
          weight += grid.weight[axis][other];
        });
        if (weight > 0) grid.velocity[axis][slot][face] = momentum / weight;
      }
    }
  });
}

}  // namespace upwell::cpu
#endif
