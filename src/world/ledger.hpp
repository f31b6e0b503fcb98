#pragma once

#include "base/archive.hpp"
#include "solver/backend.hpp"

namespace upwell {

/// What the inventory should hold, from what it was seeded with and all that it has been given since. It is kept apart
/// from the cells, in 64 bits, and never corrected by them.
class Ledger {
 public:
  Ledger() = default;
  explicit Ledger(const InventoryTotals& seeded) : expected_(seeded.content) { take(seeded); }

  /// `gained` counts only if the inventory has `moved`.
  void book(const InventoryReport& report, bool moved);

  /// As last reported.
  const InventoryTotals& totals() const { return totals_; }
  /// As in `FrameStats`.
  double volume_error() const;
  double momentum_error() const;
  /// Throws a `SimulationError` if either is more than rounding can explain.
  void require_balance(double time) const;

  void archive(Archive& state);

 private:
  void take(const InventoryTotals& totals);

  glm::dvec4 expected_{0};
  InventoryTotals totals_;
  double most_volume_ = 0;
  double most_stir_ = 0;
};

}  // namespace upwell
