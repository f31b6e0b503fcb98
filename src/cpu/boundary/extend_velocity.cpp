#include "cpu/boundary/extend_velocity.hpp"

#include "base/parallel.hpp"
#include "cpu/boundary/beside_solids.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/boundary/extend_velocity.cpp"
#include <hwy/foreach_target.h>

#include "cpu/grid/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Sums each 3³ neighbourhood in place. The sum for a cell lands at the neighbourhood's lowest corner.
HWY_INLINE void sum_neighbourhoods(Tile& tile) {
  constexpr int planes_end = block_side * tile_stride[2];
  for (int axis = 2; axis >= 0; --axis) {
    const int stride = tile_stride[axis];
    for (int i = 0; i < planes_end; i += lanes) {
      const V outer = load(&tile[i]) + load(&tile[i + 2 * stride]);
      store(hn::MulAdd(outer, splat(extension_falloff), load(&tile[i + stride])), &tile[i]);
    }
  }
}

HWY_INLINE bool is_all_wet(const float* wet_fraction) {
  V least = load(wet_fraction);
  for (int i = lanes; i < block_cells; i += lanes) least = hn::Min(least, load(wet_fraction + i));
  return min_of(least) > 0;
}

void extend_block(const FaceField* base, Grid& grid, int slot) {
  Tile weights;
  Tile flows;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_all_wet(grid.wet_fraction[axis][slot])) {
      std::copy_n(grid.solved_velocity[axis][slot], block_cells, grid.new_velocity[axis][slot]);
      continue;
    }
    load_tile(grid.solved_velocity[axis], grid.blocks, slot, flows);
    if (base != nullptr) {
      load_tile((*base)[axis], grid.blocks, slot, weights);
      for (int i = 0; i < tile_padded; i += lanes) store(load(&flows[i]) - load(&weights[i]), &flows[i]);
    }
    load_tile(grid.wet_fraction[axis], grid.blocks, slot, weights);
    for (int i = 0; i < tile_padded; i += lanes) store(load(&flows[i]) * load(&weights[i]), &flows[i]);
    sum_neighbourhoods(weights);
    sum_neighbourhoods(flows);
    const RowFloats d;
    for (int i = 0; i < block_cells; i += lanes_of<RowFloats>) {
      const int sum = tile_index(cell_at(i) - 1);
      const auto own = hn::Load(d, grid.solved_velocity[axis][slot] + i);
      const auto start = base != nullptr ? hn::Load(d, (*base)[axis][slot] + i) : hn::Zero(d);
      const auto nearby = start + ratio_or(hn::LoadU(d, &flows[sum]), hn::LoadU(d, &weights[sum]), own - start);
      const auto wet = hn::Load(d, grid.wet_fraction[axis][slot] + i) > hn::Zero(d);
      hn::Store(hn::IfThenElse(wet, own, nearby), d, grid.new_velocity[axis][slot] + i);
    }
  }
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell::cpu {
namespace {

HWY_EXPORT(extend_block);

}  // namespace

void extend_velocity(const SolidField& solids, const FaceField* base, Grid& grid) {
  parallel_for(grid.blocks.size(), Schedule::even, [&](int slot) {
    HWY_DYNAMIC_DISPATCH(extend_block)(base, grid, slot);
  });
  extend_beside_solids(solids, grid);
}

}  // namespace upwell::cpu
#endif
