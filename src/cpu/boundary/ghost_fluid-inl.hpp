// The free surface's share in the pressure gradient, once for each instruction set.
#if defined(UPWELL_CPU_BOUNDARY_GHOST_FLUID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef UPWELL_CPU_BOUNDARY_GHOST_FLUID_INL
#undef UPWELL_CPU_BOUNDARY_GHOST_FLUID_INL
#else
#define UPWELL_CPU_BOUNDARY_GHOST_FLUID_INL
#endif

#include "cpu/grid/simd-inl.hpp"
#include "solver/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// One over the distance across which pressure changes on a face, given the surface distances on either side: 1
/// between liquid cells, and more where the surface cuts the way short. At least one side must be liquid.
template <class Vec>
HWY_INLINE Vec ghost_factor(Vec a, Vec b) {
  const hn::DFromV<Vec> d;
  const Vec wet = hn::Min(hn::Min(a, b), hn::Set(d, -least_depth));
  const Vec dry = hn::Max(hn::Max(a, b), hn::Zero(d));
  return (wet - dry) / wet;
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
