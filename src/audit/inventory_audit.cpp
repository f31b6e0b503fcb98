#include "audit/inventory_audit.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "solver/shared.hpp"

namespace upwell {
namespace {

using InventoryCell = SolveSnapshot::InventoryCell;

class InventoryAudit {
 public:
  InventoryAudit(const SolveSnapshot& solve, const MixedIndex& system)
      : system_(system), passive_(solve.passive_inventory), cells_per_speed_(solve.dt / solve.cell) {
    for (const InventoryCell& cell : solve.inventory) cells_[block_key(place_of(cell))] = &cell;
  }

  /// In cells that the flow crosses in the substep.
  double rate_error(const InventoryCell& cell, int axis) const {
    double flow = 0;
    if (const std::optional<std::size_t> merged = system_.merged().find(place_of(cell))) {
      flow = flux(system_.fine().rows().size() + *merged, 2 * axis);
    } else {
      for (int corner = 0; corner < 8; ++corner) {
        if (cube_corner(corner)[axis] == 1) continue;
        const ivec3 fine = 2 * place_of(cell) + cube_corner(corner);
        const std::optional<std::size_t> above = system_.fine().find(fine);
        const std::optional<std::size_t> below = system_.fine().find(fine - unit(axis));
        flow += above ? flux(*above, 2 * axis) : below ? flux(*below, 2 * axis + 1) : 0;
      }
    }
    return (cell.flows[axis] - flow) * cells_per_speed_ / 4;
  }

  double limit_of(const InventoryCell& cell) const {
    if (!passive_ || cell.before[3] == 0) return 1;
    double outflow = 0;
    for (int axis = 0; axis < 3; ++axis) {
      outflow += std::max(-rate(cell, axis), 0.0);
      if (const InventoryCell* above = beside(cell, unit(axis))) outflow += std::max(rate(*above, axis), 0.0);
    }
    return std::min(1.0, double{donor_limit} * cell.room / outflow);
  }

  /// As a share of a full cell, or of the donor if that holds more.
  double transfer_error(const InventoryCell& cell, int axis) const {
    const InventoryCell* below = beside(cell, -unit(axis));
    const InventoryCell* donor = rate(cell, axis) > 0 ? below : &cell;
    double volume = below != nullptr ? rate(cell, axis) : 0;
    if (passive_) volume = donor != nullptr ? donor->before[3] * rate(cell, axis) / donor->room * limit_of(*donor) : 0;
    return (cell.transfers[axis][3] - volume) / size_of(donor != nullptr ? *donor : cell);
  }

  /// A passive transfer carries its donor's velocity. The forces' part in that is the ledger's to check, so here it
  /// follows from what the donor was left with. As a share of all the momentum that the donor had to do with.
  double momentum_error(const InventoryCell& cell, int axis) const {
    const InventoryCell* donor = rate(cell, axis) > 0 ? beside(cell, -unit(axis)) : &cell;
    if (!passive_ || donor == nullptr || donor->before[3] == 0) return 0;
    glm::dvec4 given = content_of(donor->after);
    double size = 1e-20 + glm::length(dvec3(given));
    for_each_transfer(*donor, [&](const glm::dvec4& inward) {
      given -= inward;
      size += glm::length(dvec3(inward));
    });
    const glm::dvec4 transfer = content_of(cell.transfers[axis]);
    return glm::length(dvec3(transfer) - dvec3(given) * (transfer.w / donor->before[3])) / size;
  }

  double update_error(const InventoryCell& cell) const {
    double volume = cell.before[3];
    for_each_transfer(cell, [&volume](const glm::dvec4& inward) { volume += inward.w; });
    return (cell.after[3] - volume) / size_of(cell);
  }

 private:
  static ivec3 place_of(const InventoryCell& cell) { return {cell.cell[0], cell.cell[1], cell.cell[2]}; }
  static double size_of(const InventoryCell& cell) {
    return std::max({coarse_particles, std::abs(cell.before[3]), std::abs(cell.after[3])});
  }

  static glm::dvec4 content_of(const std::array<float, 4>& v) { return {v[0], v[1], v[2], v[3]}; }

  template <class Visit>
  void for_each_transfer(const InventoryCell& cell, const Visit& visit) const {
    for (int axis = 0; axis < 3; ++axis) {
      visit(content_of(cell.transfers[axis]));
      if (const InventoryCell* above = beside(cell, unit(axis))) visit(-content_of(above->transfers[axis]));
    }
  }

  const InventoryCell* beside(const InventoryCell& cell, const ivec3& step) const {
    const auto found = cells_.find(block_key(place_of(cell) + step));
    return found != cells_.end() ? found->second : nullptr;
  }
  double flux(std::size_t unknown, int side) const {
    return double{system_.flow(unknown).open_fractions[side]} * system_.flow(unknown).velocities[side];
  }
  double rate(const InventoryCell& cell, int axis) const {
    return particles_per_cell * (cell.flows[axis] * cells_per_speed_ + cell.drifts[axis]);
  }

  const MixedIndex& system_;
  bool passive_;
  double cells_per_speed_;
  std::unordered_map<BlockKey, const InventoryCell*> cells_;
};

}  // namespace

void audit_inventory(const SolveSnapshot& solve, const MixedIndex& system, SolveAudit& result) {
  const InventoryAudit inventory(solve, system);
  const auto keep = [](double& largest, double error) { largest = Largest()(largest, std::abs(error)); };
  for (const InventoryCell& cell : solve.inventory) {
    for (int axis = 0; axis < 3; ++axis) {
      keep(result.rate_error, inventory.rate_error(cell, axis));
      keep(result.transfer_error, inventory.transfer_error(cell, axis));
      keep(result.transfer_error, inventory.momentum_error(cell, axis));
    }
    keep(result.limit_error, cell.limit - inventory.limit_of(cell));
    keep(result.update_error, inventory.update_error(cell));
  }
  constexpr double sound = 64 * std::numeric_limits<float>::epsilon();
  for (const auto& [error, what] : {std::pair(result.rate_error, "a coarse rate"),
                                    {result.limit_error, "a donor's limit"},
                                    {result.transfer_error, "a transfer"},
                                    {result.update_error, "a cell's update"}}) {
    if (!(error <= sound)) result.failures.push_back(fmt::format("{} in the inventory is off by {:.3g}", what, error));
  }
}

}  // namespace upwell
