#pragma once

#include "cpu/probes/probes.hpp"
#include "solver/backend.hpp"
#include "upwell/snapshot.hpp"

namespace upwell {

/// As much of either back end's grid as the CPU's probes read.
class GridCopy {
 public:
  GridCopy(std::span<const BlockSnapshot> blocks, std::vector<SavedStocks> stocks, std::shared_ptr<const Layout> layout,
           std::shared_ptr<const Scenery> scenery, double liquid_density, double when);

  const Tank& tank() const { return solids.tank(); }
  /// These take a point in cells.
  bool is_wet(const dvec3& point) const { return cpu::is_wet(grid, tank(), point); }
  std::optional<RayHit> cast(const dvec3& origin, const dvec3& direction, double reach) const;

  cpu::SolidField solids;
  cpu::Grid grid;
  /// Of the blocks, within the domain.
  Bounds bounds;
  double density;
  double time;

 private:
  dvec3 normal_at(const dvec3& point) const;
};

class Snapshot::Impl : public GridCopy {
  using GridCopy::GridCopy;
};

}  // namespace upwell
