#pragma once

#include <vector>

#include "cpu/pressure/merged_cells.hpp"

namespace upwell::cpu {

/// A connected body of liquid that touches no air, such as a full tank. On it the matrix is singular: it maps a
/// constant to zero.
struct SealedRegion {
  /// The fine ones, and the merged ones.
  std::array<std::vector<CellRef>, 2> cells;

  double size() const { return static_cast<double>(cells[0].size() + cells[1].size()); }

  template <class T, class Visit>
  void for_each_value(Field<T>& fine, Field<T>& merged, const Visit& visit) const {
    for (const CellRef cell : cells[0]) visit(fine[cell]);
    for (const CellRef cell : cells[1]) visit(merged[cell]);
  }
  template <class T>
  void shift(Field<T>& fine, Field<T>& merged, double by) const {
    for_each_value(fine, merged, [by](T& value) { value += static_cast<T>(by); });
  }
  template <class T>
  double sum_of(Field<T>& fine, Field<T>& merged) const {
    double sum = 0;
    for_each_value(fine, merged, [&sum](T value) { sum += value; });
    return sum;
  }
  /// Returns the values' sum before.
  template <class T>
  double remove_mean(Field<T>& fine, Field<T>& merged) const {
    const double sum = sum_of(fine, merged);
    shift(fine, merged, -sum / size());
    return sum;
  }
};

struct SealedRegions {
  std::vector<SealedRegion> regions;

  void find(const Level& level, const MergedCells& merged);

  /// Shifts the values on each region so that they sum to zero, which a right-hand side must. Returns their sum before.
  template <class T>
  double remove_mean(Field<T>& fine, Field<T>& merged) const;
  /// Shifts the values on each region so that the least is zero.
  void lower_to_zero(Field<double>& fine, Field<double>& merged) const;
};

}  // namespace upwell::cpu
