#pragma once

#include <span>
#include <vector>

#include "upwell/shape.hpp"

namespace upwell::io {

/// Says which points with whole coordinates a closed mesh encloses, by counting where lines along x enter and leave it.
/// OpenVDB's own test floods the outside, and so takes a pocket of air or a sunken solid for liquid.
class Crossings {
 public:
  Crossings(std::span<const Float3> vertices, std::span<const Triangle> triangles);

  /// Parts may overlap, as a drop does with the pool that it falls into.
  bool encloses(int x, int y, int z) const;

 private:
  struct Crossing {
    int y, z;
    double x;
    /// How many parts the line is in afterwards.
    int depth;

    auto operator<=>(const Crossing&) const = default;
  };

  void add(const std::array<Float3, 3>& corners);

  std::vector<Crossing> crossings_;
};

}  // namespace upwell::io
