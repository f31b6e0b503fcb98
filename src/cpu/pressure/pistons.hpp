#pragma once

#include "cpu/pressure/body_coupling.hpp"
#include "cpu/pressure/sealed_regions.hpp"

namespace upwell::cpu {

/// The sealed regions that bear a piston. A V-cycle knows nothing of the bodies and cannot find such a region's
/// constant pressure, so that gets a step of its own around the cycle.
class Pistons {
 public:
  Pistons() = default;
  /// Takes its regions out of `sealed`.
  Pistons(const BodyCoupling& bodies, Field<double>& rhs, Field<double>& merged_rhs, SealedRegions& sealed);
  /// For a solve without the bodies.
  void give_back(SealedRegions& sealed);

  /// Takes each region's mean out of the levels' `rhs`.
  void set_loads_aside(Level& fine, Level& merged);
  /// Puts it back, and gives the levels' `solution` the constant that answers it. Returns what that adds to their
  /// product.
  double bear_loads(Level& fine, Level& merged) const;

 private:
  struct Chamber {
    SealedRegion region;
    /// As `yield_of`, for the lightest of its pistons.
    double yield = 0;
    double load = 0;
  };

  std::vector<Chamber> chambers_;
};

}  // namespace upwell::cpu
