/// Made-up pressure problems, and their plain form: a CSR matrix and dense vectors.
#pragma once

#include <Eigen/SparseCore>
#include <functional>
#include <map>
#include <string>

#include "cpu/pressure/level.hpp"
#include "support/cells.hpp"

namespace upwell::test {

using Csr = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

/// Liquid in a closed cube.
struct WetRegion {
  std::string name;
  int side;
  /// Takes a cell's centre as a share of the side.
  std::function<bool(const dvec3&)> holds;
  /// Whether the half at low x has faces of random openness, and the surface at random depths.
  bool cut = true;
};

WetRegion wobbly_ball();
WetRegion sealed_tank();
/// With those two: many puddles, a thin sheet, and a single cell.
std::vector<WetRegion> wet_regions();

void assemble(const WetRegion& region, cpu::PoissonMatrix& matrix);

/// Numbers the cells that have an equation, judged from the matrix alone.
class Unknowns {
 public:
  explicit Unknowns(const cpu::PoissonMatrix& matrix);

  Eigen::Index size() const { return std::ssize(cells_); }
  const ivec3& cell(Eigen::Index row) const { return cells_[row]; }
  int row(const ivec3& cell) const { return rows_.at(block_key(cell)); }

  Csr csr() const;
  /// Values from −1 to 1.
  Vector random(unsigned seed) const;

  template <class T>
  Vector gather(const cpu::Field<T>& field) const {
    return Vector::NullaryExpr(size(), [&](Eigen::Index i) { return reader(matrix_.blocks, field)(cells_[i]); });
  }
  /// Makes the field zero elsewhere.
  template <class T>
  void scatter(const Vector& values, cpu::Field<T>& field) const {
    for (int slot = 0; slot < matrix_.blocks.size(); ++slot) field.fill(slot, 0);
    for (Eigen::Index i = 0; i < size(); ++i) field[matrix_.blocks.find_cell(cells_[i])] = static_cast<T>(values[i]);
  }

 private:
  const cpu::PoissonMatrix& matrix_;
  std::vector<ivec3> cells_;
  std::map<BlockKey, int> rows_;
};

/// The largest difference, as a share of the largest expected value.
double relative_error(const Vector& actual, const Vector& expected);

}  // namespace upwell::test
