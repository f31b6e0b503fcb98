#pragma once

#include <vector>

#include "cpu/pressure/level.hpp"

namespace upwell::cpu {

/// The connected bodies of liquid that touch no air, such as a full tank. On each, the matrix is singular: it maps a
/// constant to zero.
class SealedRegions {
 public:
  void find(const Level& level);

  std::size_t size() const { return regions_.size(); }

  /// Shifts the values on each region so that they sum to zero, which a right-hand side must.
  template <class T>
  void remove_mean(Field<T>& values) const;
  /// Shifts the values on each region so that the least is zero.
  void lower_to_zero(Field<double>& values) const;

 private:
  std::vector<std::vector<CellRef>> regions_;
};

}  // namespace upwell::cpu
