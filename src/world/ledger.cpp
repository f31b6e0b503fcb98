#include "world/ledger.hpp"

#include <fmt/format.h>

namespace upwell {

void Ledger::book(const InventoryReport& report, bool moved) {
  const glm::dvec4 given = report.exchanged + glm::dvec4(moved ? report.gained : dvec3(0), 0);
  expected_ += given;
  most_stir_ = std::max<double>(most_stir_, stir_of(given));
  take(report.totals);
}

void Ledger::take(const InventoryTotals& totals) {
  totals_ = totals;
  most_volume_ = std::max(most_volume_, totals.content.w);
  most_stir_ = std::max(most_stir_, totals.stir);
}

double Ledger::volume_error() const { return std::abs(totals_.content.w - expected_.w) / std::max(most_volume_, 1.0); }

double Ledger::momentum_error() const {
  return most_stir_ > 0 ? glm::distance(dvec3(totals_.content), dvec3(expected_)) / most_stir_ : 0;
}

void Ledger::require_balance(double time) const {
  // Volumes are exact unless a passive cell is overfull, and momenta round in every substep.
  if (volume_error() <= 1e-4 && momentum_error() <= 1e-2) return;
  throw SimulationError(
      fmt::format("at {:g} s the inventory is off its ledger by {:.3g} of its volume and {:.3g} of its momentum; this "
                  "is a fault in "
                  "Upwell or in a driver, which solver.adaptive = \"off\" avoids",
                  time, volume_error(), momentum_error()));
}

void Ledger::archive(Archive& state) {
  state["expected"].row(expected_.x, expected_.y, expected_.z, expected_.w);
  glm::dvec4& content = totals_.content;
  state["content"].row(content.x, content.y, content.z, content.w);
  state("squared_speeds", totals_.squared_speeds);
  state("max_speed", totals_.max_speed);
  state("peak_fill", totals_.peak_fill);
  state("most_volume", most_volume_);
  state("most_stir", most_stir_);
}

}  // namespace upwell
