// The Poisson operator on a vector of cells, once for each instruction set.
#if defined(UPWELL_CPU_PRESSURE_OPERATOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef UPWELL_CPU_PRESSURE_OPERATOR_INL
#undef UPWELL_CPU_PRESSURE_OPERATOR_INL
#else
#define UPWELL_CPU_PRESSURE_OPERATOR_INL
#endif

#include "cpu/grid/simd-inl.hpp"
#include "cpu/pressure/poisson_matrix.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// A x on one block. It takes differences first, which loses no digits where x is large and smooth.
template <class T>
class BlockOperator {
 public:
  HWY_INLINE BlockOperator(const PoissonMatrix& matrix, const Field<T>& x, int slot)
      : x_(x, matrix.blocks, slot), coupling_(matrix.coupling, matrix.blocks, slot), air_(matrix.air[slot]) {}

  HWY_INLINE auto operator()(int i) const {
    const std::conditional_t<std::is_same_v<T, float>, Floats, Doubles> d;
    const hn::Rebind<float, std::remove_const_t<decltype(d)>> coefficients;
    const auto own = x_.centre(d, i);
    const auto others = x_.sides(d, i);
    const auto couplings = coupling_.sides(coefficients, i);
    auto sum = convert(hn::Load(coefficients, air_ + i)) * own;
    for (int side = 0; side < 6; ++side) sum = hn::MulAdd(convert(couplings[side]), own - others[side], sum);
    return sum;
  }

 private:
  template <class Vec>
  static HWY_INLINE auto convert(Vec value) {
    if constexpr (std::is_same_v<T, float>) {
      return value;
    } else {
      return widen(value);
    }
  }

  CellStencil<T> x_;
  FaceStencil coupling_;
  const float* air_;
};

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
