// Where particles stand on the grid's lattices, once for each instruction set. Both transfers use it, which is what
// makes them conserve momentum.
#if defined(UPWELL_CPU_TRANSFER_STENCIL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef UPWELL_CPU_TRANSFER_STENCIL_INL
#undef UPWELL_CPU_TRANSFER_STENCIL_INL
#else
#define UPWELL_CPU_TRANSFER_STENCIL_INL
#endif

#include <hwy/cache_control.h>

#include "cpu/boundary/walls.hpp"
#include "cpu/grid/simd-inl.hpp"
#include "cpu/grid/tile.hpp"
#include "cpu/particles/particle_list.hpp"
#include "solver/shared.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// As `Footprint`.
struct Stencil {
  /// The tile index of the lowest of a particle's eight corners, as a float.
  V corner;
  std::array<V, 3> fraction;
};

/// The stencils of the particles from lane `first` on. Lanes past the page's last particle hold leftovers; whatever
/// they are, their stencils stay inside the tile.
template <int Lattice>
HWY_INLINE Stencil locate(const WallPairs& walls, Page page, int first) {
  constexpr float tile_end = block_side + 1 - 1e-6F;
  Stencil stencil{zero(), {}};
  for (int axis = 0; axis < 3; ++axis) {
    const WallPair& wall = walls[axis];
    const V position = load(page.position(axis) + first);
    V in_tile;
    if (axis == Lattice) {
      in_tile = hn::MulAdd(hn::Max(position - splat(wall.last_face), zero()), splat(wall.stretch), position + splat(1));
      in_tile = hn::Min(hn::Max(in_tile, splat(1)), splat(tile_end));
    } else {
      const V from_first = hn::Max(position, splat(std::max(wall.first_centre, 0.0F)));
      in_tile = hn::Min(from_first, splat(std::min<float>(wall.last_centre, block_side))) + splat(0.5F);
    }
    const V node = hn::Floor(in_tile);
    stencil.fraction[axis] = hn::Max(in_tile - node, splat(least_weight));
    stencil.corner = hn::MulAdd(node, splat(static_cast<float>(tile_stride[axis])), stencil.corner);
  }
  return stencil;
}

/// Asks for one component's values of a page, from lane `first` on, ahead of their use. Pages are scattered, so the
/// hardware cannot guess them. It tracks only a dozen lines at once, and asking for a whole page would stall it.
template <bool Affine>
HWY_INLINE void prefetch_motion(Page page, int component, int first) {
  hwy::Prefetch(page.velocity(component) + first);
  for (int axis = 0; Affine && axis < 3; ++axis) hwy::Prefetch(page.affine(component, axis) + first);
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
