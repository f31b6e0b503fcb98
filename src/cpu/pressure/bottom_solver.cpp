#include "cpu/pressure/bottom_solver.hpp"

#include <Eigen/Cholesky>

namespace upwell::cpu {

void BottomSolver::factor(const Level& level) {
  cells_.clear();
  for (const int slot : level.active) {
    for (int index = 0; index < block_cells; ++index) {
      if (level.inverse_diagonal[slot][index] > 0) cells_.push_back({slot, index});
    }
  }
  const auto size = static_cast<Eigen::Index>(cells_.size());
  factor_.assign(cells_.size() * cells_.size(), 0);
  Eigen::Map<Eigen::MatrixXd> dense(factor_.data(), size, size);
  for (Eigen::Index row = 0; row < size; ++row) {
    const CellRef cell = cells_[row];
    dense(row, row) += level.matrix.air[cell];
    for (int axis = 0; axis < 3; ++axis) {
      const double coupling = level.matrix.coupling[axis][cell];
      if (coupling == 0) continue;
      const CellRef below = level.matrix.blocks.near(cell.slot, cell_at(cell.index) - unit(axis));
      const Eigen::Index column = std::ranges::lower_bound(cells_, below, std::less()) - cells_.begin();
      dense(row, column) = -coupling;
      dense(row, row) += coupling;
      dense(column, column) += coupling;
    }
  }
  dense.diagonal() *= 1 + double{bottom_shift};
  Eigen::Ref<Eigen::MatrixXd> in_place(dense);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> cholesky(in_place);
}

std::vector<double> BottomSolver::lower_by_rows() const {
  const auto size = static_cast<Eigen::Index>(cells_.size());
  std::vector<double> rows(factor_.size());
  Eigen::Map<Eigen::MatrixXd>(rows.data(), size, size) =
      Eigen::Map<const Eigen::MatrixXd>(factor_.data(), size, size).transpose();
  return rows;
}

double BottomSolver::solve(Level& level) const {
  const auto size = static_cast<Eigen::Index>(cells_.size());
  Eigen::VectorXd x(size);
  for (Eigen::Index row = 0; row < size; ++row) x[row] = level.rhs[cells_[row]];
  const Eigen::Map<const Eigen::MatrixXd> lower(factor_.data(), size, size);
  x = lower.triangularView<Eigen::Lower>().solve(x);
  const double product = x.squaredNorm();
  x = lower.transpose().triangularView<Eigen::Upper>().solve(x);
  for (const int slot : level.active) level.solution.fill(slot, 0);
  for (Eigen::Index row = 0; row < size; ++row) level.solution[cells_[row]] = static_cast<float>(x[row]);
  return product;
}

}  // namespace upwell::cpu
