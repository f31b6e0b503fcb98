#include "machine_limits.hpp"

#include <benchmark/benchmark.h>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/stopwatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "machine_limits.cpp"
#include <hwy/foreach_target.h>

#include "cpu/grid/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace upwell::cpu::HWY_NAMESPACE {

/// Returns how many it did. Twelve chains hide each other's latency, and still fit the registers.
double multiply_and_add(float factor, float* result) {
  constexpr int rounds = 1 << 20;
  std::array<V, 12> chains{};
  for (int i = 0; i < std::ssize(chains); ++i) chains[i] = splat(factor + static_cast<float>(i));
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (V& chain : chains) chain = hn::MulAdd(chain, splat(factor), splat(factor));
  }
  for (const V& chain : chains) *result += sum_of(chain);
  return static_cast<double>(chains.size()) * rounds * lanes;
}

}  // namespace upwell::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace upwell {
namespace cpu {

HWY_EXPORT(multiply_and_add);

double keep_vectors_busy(int /*piece*/) {
  float result = 0;
  const double operations = HWY_DYNAMIC_DISPATCH(multiply_and_add)(0.5F, &result);
  benchmark::DoNotOptimize(result);
  return operations;
}

}  // namespace cpu

double bytes_a_second() {
  constexpr int piece = 1 << 16;
  constexpr int pieces = 2000;
  const std::vector<float> terms(std::size_t{piece} * pieces, 1);
  std::vector<float> sums(terms.size());
  double least = infinity;
  for (int round = 0; round < 5; ++round) {
    const Stopwatch watch;
    parallel_for(pieces, Schedule::even, [&](int i) {
      const auto first = std::ptrdiff_t{i} * piece;
      std::transform(terms.begin() + first, terms.begin() + first + piece, sums.begin() + first, sums.begin() + first,
                     std::plus());
    });
    least = std::min(least, watch.seconds());
  }
  benchmark::DoNotOptimize(sums.data());
  return 3 * sizeof(float) * static_cast<double>(terms.size()) / least;
}

double operations_a_second() {
  const Stopwatch watch;
  const double operations = parallel_reduce(256, Schedule::balanced, 0.0, cpu::keep_vectors_busy);
  return operations / watch.seconds();
}

}  // namespace upwell
#endif
