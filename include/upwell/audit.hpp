/// One pressure solve, copied out of a back end, and what can be found out about it. See `WorldOptions::on_solve`.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "upwell/shape.hpp"

namespace upwell {

/// The system A x = b, where x is p dt / (ρ cell) and b the net inflow through whole faces, both in m/s:
///
///     (A x)[i] = air[i] x[i] + Σ over the six sides of couplings[i][side] (x[i] − x[neighbour])
///
/// Sides are in the order −x, +x, −y, +y, −z, +z.
///
/// With `Adaptive::full`, deep cells of twice the size are unknowns too. Where one has fine cells on a side, the
/// gradient g there is its coupling times Σ open fraction × (x[fine] − x[merged]). Each fine cell adds its open
/// fraction times g, and the merged one subtracts all four.
struct SolveSnapshot {
  /// An unknown, as the back end's stencils read it.
  struct Row {
    std::array<std::int32_t, 3> cell{};
    std::array<float, 6> couplings{};
    float air = 0;
    float inverse_diagonal = 0;
    /// 1 if the next level's cell at half its coordinates corrects it, and otherwise 0.
    std::uint32_t aggregated = 0;
  };

  /// What belongs to an unknown of the finest level.
  struct Flow {
    /// The open share of each face, and the velocity on it after the solve, m/s.
    std::array<float, 6> open_fractions{};
    std::array<float, 6> velocities{};
    double rhs = 0;
    double solution = 0;
    /// The part of `rhs` that passes no face: what moving solids and inlets push in.
    double source = 0;
  };

  /// A coarse cell of the inventory as it moves. A content is a momentum and then a volume, which counts particles.
  struct InventoryCell {
    std::array<std::int32_t, 3> cell{};
    /// Its volume between the walls, and what scaled all that it gave.
    float room = 0;
    float limit = 1;
    /// On its three lower sides: the sums of open fraction times velocity, m/s, and times the density correction's
    /// shift.
    Float3 flows{};
    Float3 drifts{};
    std::array<float, 4> before{};
    std::array<float, 4> after{};
    /// What went up through those sides.
    std::array<std::array<float, 4>, 3> transfers{};
  };

  /// When the substep ends, and its length, s.
  double time = 0;
  double dt = 0;
  /// Cell (i, j, k) starts at `origin` + `cell` × (i, j, k).
  Vec3 origin;
  double cell = 0;

  /// What the solve was asked for and what it reported. Residuals are the largest divergence in any cell, 1/s.
  double tolerance = 0;
  int iterations = 0;
  double residual = 0;
  bool converged = true;
  /// Of the first guess, and then after each of the first 63 iterations. Relaxation has only the first and the last.
  std::vector<double> residual_history;

  /// The multigrid hierarchy, finest first.
  std::vector<std::vector<Row>> levels;
  /// One for each row of the first level.
  std::vector<Flow> flows;
  /// The Cholesky factor L of the last level, whose diagonal is first raised by a hundred-thousandth: a square matrix,
  /// by rows.
  std::vector<double> factor;

  /// The merged cells, by the second level's coordinates. Their open fractions count fine faces, up to 4. That level
  /// has twice their couplings on top of its own, and a junction's area as its coupling.
  std::vector<Row> merged;
  std::vector<Flow> merged_flows;
  /// The cells that the inventory owns or, if it is passive, all that hold or pass on anything.
  std::vector<InventoryCell> inventory;
  bool passive_inventory = false;
};

/// Errors are relative to the diagonal, and the largest in any cell.
struct SolveAudit {
  /// Of the coarse levels' coefficients, against Pᵀ A P, and of every level's diagonal.
  double coefficient_error = 0;
  /// Between the two cells that share a face.
  double symmetry_error = 0;
  /// Of L Lᵀ.
  double factor_error = 0;
  /// The largest of b − A x, and the largest net flow through a cell's faces, both as a divergence, 1/s.
  double residual = 0;
  double divergence = 0;
  /// Of the inventory: its rates against the fine faces, in cells a substep; its donors' limits; and its transfers and
  /// updates of volume, as a share of a full cell.
  double rate_error = 0;
  double limit_error = 0;
  double transfer_error = 0;
  double update_error = 0;
  /// What is more than rounding can explain. A solve that is capped, and says so, has none.
  std::vector<std::string> failures;
};

/// Checks a solve in 64 bits, with none of a back end's code or neighbour tables.
SolveAudit audit(const SolveSnapshot& solve);

/// Unknowns that are coupled to each other.
struct WetRegion {
  std::uint64_t cells = 0;
  /// If it touches no air, its equations have a solution only while `net_inflow` is zero.
  bool sealed = false;
  /// m³/s.
  double net_inflow = 0;
  /// 1/s.
  double residual = 0;
  Box bounds;
};

struct CellResidual {
  /// An index into the first level, after which the merged cells follow.
  std::size_t row = 0;
  /// An index into `wet_regions`.
  std::size_t region = 0;
  Vec3 center;
  /// 1/s.
  double residual = 0;
};

struct SolveSummary {
  /// Largest first.
  std::vector<WetRegion> wet_regions;
  /// Worst first.
  std::vector<CellResidual> worst_cells;
};

SolveSummary summarize(const SolveSnapshot& solve, std::size_t worst_cells = 10);

struct MatrixEntry {
  std::size_t row = 0;
  std::size_t column = 0;
  double value = 0;
};

/// The lower triangle of A, diagonal included. The merged cells follow the first level's rows.
std::vector<MatrixEntry> lower_triangle(const SolveSnapshot& solve);

}  // namespace upwell
