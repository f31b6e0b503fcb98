#pragma once

#include <cmath>
#include <numbers>

namespace upwell {

/// Chebyshev weights for Jacobi sweeps: together they damp the eigenvalues of D⁻¹A that the coarse level cannot see.
/// Unlike red-black sweeps, they use every vector lane.
inline float sweep_weight(int sweep, int sweeps) {
  const double lowest = 0.4 * std::pow(2.0 / sweeps, 1.5);
  constexpr double highest = 2;
  // Small and large weights take turns, or a run of large ones would blow up the rounding errors.
  const int root = sweep % 2 == 0 ? sweep / 2 : sweeps - 1 - sweep / 2;
  const double angle = std::numbers::pi * (root + 0.5) / sweeps;
  return static_cast<float>(2 / (highest + lowest + (highest - lowest) * std::cos(angle)));
}

}  // namespace upwell
