#include "cpu/pressure/level.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/pressure/level.cpp"
#include <hwy/foreach_target.h>

#include "cpu/pressure/operator-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Returns the block's number of unknowns.
int invert_diagonal(Level& level, int slot) {
  const FaceStencil coupling(level.matrix.coupling, level.matrix.blocks, slot);
  std::size_t unknowns = 0;
  for (int i = 0; i < block_cells; i += lanes) {
    const V air = load(level.matrix.air[slot] + i);
    V diagonal = air;
    for (const V face : coupling.sides(floats, i)) diagonal += face;
    store(ratio_or(splat(1), diagonal, zero()), level.inverse_diagonal[slot] + i);
    store(hn::IfThenElseZero(air < diagonal * splat(most_air_share), splat(1)), level.aggregated[slot] + i);
    unknowns += hn::CountTrue(floats, diagonal > zero());
  }
  return static_cast<int>(unknowns);
}

bool is_uncut(const Level& level, int slot) {
  const FaceStencil coupling(level.matrix.coupling, level.matrix.blocks, slot);
  const CellStencil unknown(level.inverse_diagonal, level.matrix.blocks, slot);
  for (int i = 0; i < block_cells; i += lanes) {
    const Sides<Floats> faces = coupling.sides(floats, i);
    const Sides<Floats> others = unknown.sides(floats, i);
    for (int side = 0; side < 6; ++side) {
      const auto between_unknowns = hn::Min(unknown.centre(floats, i), others[side]) > zero();
      if (!hn::AllFalse(floats, hn::And(between_unknowns, faces[side] != splat(1)))) return false;
    }
  }
  return true;
}

HWY_INLINE V sum_of_sides(const Sides<Floats>& x) { return (x[0] + x[1]) + (x[2] + x[3]) + (x[4] + x[5]); }

void smooth_block_from_zero(Level& level, int slot, float omega) {
  const float* inverse = level.inverse_diagonal[slot];
  const float* rhs = level.rhs[slot];
  float* out = level.solution[slot];
  for (int i = 0; i < block_cells; i += lanes) store(splat(omega) * load(inverse + i) * load(rhs + i), out + i);
}

template <bool Uncut>
HWY_INLINE float jacobi(Level& level, int slot, float omega) {
  const CellStencil x(level.solution, level.matrix.blocks, slot);
  const FaceStencil coupling(level.matrix.coupling, level.matrix.blocks, slot);
  const float* inverse = level.inverse_diagonal[slot];
  const float* rhs = level.rhs[slot];
  float* out = level.scratch[slot];
  V product = zero();
  for (int i = 0; i < block_cells; i += lanes) {
    Sides<Floats> others = x.sides(floats, i);
    if constexpr (!Uncut) {
      const Sides<Floats> faces = coupling.sides(floats, i);
      for (int side = 0; side < 6; ++side) others[side] *= faces[side];
    }
    const V balanced = load(inverse + i) * (load(rhs + i) + sum_of_sides(others));
    const V next = lerp(x.centre(floats, i), balanced, splat(omega));
    store(next, out + i);
    product = hn::MulAdd(next, load(rhs + i), product);
  }
  return sum_of(product);
}

float smooth_block(Level& level, int slot, float omega) {
  return level.uncut[slot] != 0 ? jacobi<true>(level, slot, omega) : jacobi<false>(level, slot, omega);
}

constexpr int half_side = block_side / 2;

/// Where a block's 4³ aggregates start in its parent.
HWY_INLINE int octant_start(const Level& fine, int slot) {
  return cell_index((fine.matrix.blocks.block(slot) & 1) * half_side);
}

/// Sums aggregates into the parent's octant. With `skipped` an axis, it sums only the four lower faces across it.
template <int Skipped = -1>
HWY_INLINE void sum_aggregates(const float* HWY_RESTRICT fine, float* HWY_RESTRICT octant) {
  constexpr std::array span{Skipped == 0 ? 1 : 2, Skipped == 1 ? 1 : 2, Skipped == 2 ? 1 : 2};
  for (int z = 0; z < half_side; ++z) {
    for (int y = 0; y < half_side; ++y) {
      const float* first = fine + cell_index(0, 2 * y, 2 * z);
      alignas(32) std::array<float, block_side> row;
      for (int x = 0; x < block_side; x += lanes_of<RowFloats>) {
        auto sum = hn::Zero(row_floats);
        for (int i = 0; i < span[1] * span[2]; ++i)
          sum += hn::Load(row_floats, first + cell_index(x, i % span[1], i / span[1]));
        hn::Store(sum, row_floats, &row[x]);
      }
      for (int x = 0; x < half_side; ++x)
        octant[cell_index(x, y, z)] = row[2 * x] + (span[0] == 2 ? row[2 * x + 1] : 0);
    }
  }
}

/// Faces inside an aggregate cancel in Pᵀ A P, and those between two aggregates add up. So does the air, to which a
/// face toward a cell outside all aggregates belongs.
void coarsen_block(const Level& fine, int slot, PoissonMatrix& coarse) {
  const FaceStencil coupling(fine.matrix.coupling, fine.matrix.blocks, slot);
  const CellStencil aggregated(fine.aggregated, fine.matrix.blocks, slot);
  alignas(64) std::array<std::array<float, block_cells>, 3> kept;
  alignas(64) std::array<float, block_cells> air;
  for (int i = 0; i < block_cells; i += lanes) {
    const V own = aggregated.centre(floats, i);
    const Sides<Floats> others = aggregated.sides(floats, i);
    const Sides<Floats> faces = coupling.sides(floats, i);
    V outward = load(fine.matrix.air[slot] + i);
    for (int side = 0; side < 6; ++side) outward = hn::MulAdd(faces[side], splat(1) - others[side], outward);
    store(own * outward, &air[i]);
    for (int axis = 0; axis < 3; ++axis) store(own * others[2 * axis] * faces[2 * axis], &kept[axis][i]);
  }
  const int parent = fine.parent[slot];
  const int start = octant_start(fine, slot);
  sum_aggregates<0>(kept[0].data(), coarse.coupling[0][parent] + start);
  sum_aggregates<1>(kept[1].data(), coarse.coupling[1][parent] + start);
  sum_aggregates<2>(kept[2].data(), coarse.coupling[2][parent] + start);
  sum_aggregates(air.data(), coarse.air[parent] + start);
}

void restrict_block(const Level& fine, int slot, Level& coarse) {
  const float* inverse = fine.inverse_diagonal[slot];
  const float* aggregated = fine.aggregated[slot];
  const float* rhs = fine.rhs[slot];
  alignas(64) std::array<float, block_cells> residual;
  if (fine.uncut[slot] != 0) {
    const CellStencil x(fine.solution, fine.matrix.blocks, slot);
    for (int i = 0; i < block_cells; i += lanes) {
      const V left = load(rhs + i) + sum_of_sides(x.sides(floats, i)) - x.centre(floats, i) / load(inverse + i);
      store(hn::IfThenElseZero(load(aggregated + i) > zero(), left), &residual[i]);
    }
  } else {
    const BlockOperator product(fine.matrix, fine.solution, slot);
    for (int i = 0; i < block_cells; i += lanes) {
      store(hn::IfThenElseZero(load(aggregated + i) > zero(), load(rhs + i) - product(i)), &residual[i]);
    }
  }
  sum_aggregates(residual.data(), coarse.rhs[fine.parent[slot]] + octant_start(fine, slot));
}

void prolong_block(const Level& coarse, float scale, Level& fine, int slot) {
  const float* octant = coarse.solution[fine.parent[slot]] + octant_start(fine, slot);
  const float* aggregated = fine.aggregated[slot];
  float* x = fine.solution[slot];
  constexpr int plane_cells = block_side * block_side;
  alignas(64) std::array<float, std::size_t{half_side} * plane_cells> planes;
  for (int row = 0; row < half_side * half_side; ++row) {
    const hn::CappedTag<float, half_side> d;
    for (int i = 0; i < half_side; i += lanes_of<decltype(d)>) {
      const auto values = hn::LoadU(d, octant + cell_index(i, row % half_side, row / half_side));
      hn::StoreInterleaved2(values, values, d, &planes[2 * row * block_side + 2 * i]);
      hn::StoreInterleaved2(values, values, d, &planes[(2 * row + 1) * block_side + 2 * i]);
    }
  }
  for (int i = 0; i < block_cells; i += lanes) {
    const V correction = load(&planes[i / (2 * plane_cells) * plane_cells + i % plane_cells]);
    store(hn::MulAdd(hn::IfThenElseZero(load(aggregated + i) > zero(), correction), splat(scale), load(x + i)), x + i);
  }
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {
namespace {

HWY_EXPORT(invert_diagonal);
HWY_EXPORT(is_uncut);
HWY_EXPORT(smooth_block_from_zero);
HWY_EXPORT(smooth_block);
HWY_EXPORT(coarsen_block);
HWY_EXPORT(restrict_block);
HWY_EXPORT(prolong_block);

}  // namespace

void prepare_level(Level& level) {
  const int blocks = level.matrix.blocks.size();
  resize_all(blocks, level.inverse_diagonal, level.aggregated, level.rhs, level.solution, level.scratch);
  std::vector<int> unknowns(blocks);
  parallel_for(blocks, Schedule::even, [&](int slot) {
    unknowns[slot] = HWY_DYNAMIC_DISPATCH(invert_diagonal)(level, slot);
    level.rhs.fill(slot, 0);  // Restriction leaves out the octants of inactive blocks.
    if (unknowns[slot] > 0) return;
    level.solution.fill(slot, 0);
    level.scratch.fill(slot, 0);
  });
  level.active.clear();
  level.unknowns = 0;
  for (int slot = 0; slot < blocks; ++slot) {
    if (unknowns[slot] > 0) level.active.push_back(slot);
    level.unknowns += unknowns[slot];
  }
  level.uncut.assign(blocks, 0);
  for_active(level, [&](int slot) { level.uncut[slot] = HWY_DYNAMIC_DISPATCH(is_uncut)(level, slot) ? 1 : 0; });
}

void smooth_from_zero(Level& level, float omega) {
  for_active(level, [&](int slot) { HWY_DYNAMIC_DISPATCH(smooth_block_from_zero)(level, slot, omega); });
}

double smooth(Level& level, float omega) {
  const double product =
      reduce_active(level, 0.0, [&](int slot) { return HWY_DYNAMIC_DISPATCH(smooth_block)(level, slot, omega); });
  std::swap(level.solution, level.scratch);
  return product;
}

void coarsen(Level& fine, Level& coarse, std::vector<BlockKey> keys) {
  const auto parent_of = [&fine](int slot) { return fine.matrix.blocks.block(slot) / 2; };
  for (const int slot : fine.active) keys.push_back(block_key(parent_of(slot)));
  PoissonMatrix& matrix = coarse.matrix;
  matrix.set_blocks(BlockGrid(std::move(keys)));
  parallel_for(matrix.blocks.size(), Schedule::even, [&](int slot) {
    for (Field<float>& faces : matrix.coupling) faces.fill(slot, 0);
    matrix.air.fill(slot, 0);
  });
  fine.parent.assign(fine.matrix.blocks.size(), no_block);
  for_active(fine, [&](int slot) {
    fine.parent[slot] = matrix.blocks.find(parent_of(slot));
    HWY_DYNAMIC_DISPATCH(coarsen_block)(fine, slot, matrix);
  });
}

void restrict_residual(const Level& fine, Level& coarse) {
  for_active(fine, [&](int slot) { HWY_DYNAMIC_DISPATCH(restrict_block)(fine, slot, coarse); });
}

void prolong(const Level& coarse, float scale, Level& fine) {
  for_active(fine, [&](int slot) { HWY_DYNAMIC_DISPATCH(prolong_block)(coarse, scale, fine, slot); });
}

}  // namespace upwell::cpu
#endif
