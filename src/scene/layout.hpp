#pragma once

#include <vector>

#include "geometry/region.hpp"
#include "scene/tank.hpp"

namespace upwell {

/// Where things are in a valid scene: its tank, and its shapes ready for queries. Points and distances are in cells.
class Layout {
 public:
  struct NearestSolid {
    /// Negative inside; infinite if there are no solids.
    double distance = infinity;
    bool slip = true;
  };

  explicit Layout(const Scene& scene);

  const Tank& tank() const { return tank_; }
  const std::vector<Region>& liquids() const { return liquids_; }
  const std::vector<Region>& solids() const { return solids_; }

  bool slips(std::size_t solid) const { return slip_[solid]; }

  NearestSolid nearest_solid(const dvec3& point) const;
  double solid_distance(const dvec3& point) const { return nearest_solid(point).distance; }

  /// To one liquid's shape, whatever solids and walls take away from it.
  double liquid_distance(int liquid, const dvec3& point) const;

 private:
  Tank tank_;
  std::vector<Region> liquids_;
  std::vector<Region> solids_;
  std::vector<bool> slip_;
};

}  // namespace upwell
