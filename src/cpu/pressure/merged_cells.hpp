#pragma once

#include "cpu/pressure/level.hpp"
#include "solver/shared.hpp"

namespace upwell::cpu {

/// Where a merged cell meets four fine ones.
struct Junction {
  CellRef merged;
  /// The merged cell's side.
  int side;
  std::array<CellRef, 4> cells;
  /// Where the faces are stored.
  std::array<CellRef, 4> faces;
  vec4 areas;
  /// As `junction_factor`.
  float factor;

  float area() const { return (areas[0] + areas[1]) + (areas[2] + areas[3]); }

  /// The gradient out of the merged cell, whose value is `own`.
  template <class T>
  double gradient(const Field<T>& fine, T own) const {
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += areas[i] * (double{fine[cells[i]]} - own);
    return sum * factor;
  }
};

/// The unknowns of twice the size, in blocks like those of the hierarchy's second level. The whole operator is the fine
/// level's, plus this one's, plus the junctions. The fine level's stencils take a junction for a wall.
struct MergedCells {
  bool any() const { return !level.active.empty(); }

  /// Adds `scale` times what the junctions make of x to y. Returns x · J x.
  template <class T>
  double apply_junctions(const Field<T>& fine_x, const Field<T>& merged_x, double scale, Field<T>& fine_y,
                         Field<T>& merged_y) const {
    double energy = 0;
    for (const Junction& junction : junctions) {
      const double gradient = junction.gradient(fine_x, merged_x[junction.merged]);
      for (int i = 0; i < 4; ++i) {
        if (junction.areas[i] == 0) continue;
        fine_y[junction.cells[i]] += static_cast<T>(scale * junction.areas[i] * gradient);
        merged_y[junction.merged] -= static_cast<T>(scale * junction.areas[i] * gradient);
      }
      energy += gradient * gradient / junction.factor;
    }
    return energy;
  }

  /// Its `inverse_diagonal` is 1 on the unknowns. They are smoothed as cells of the second level.
  Level level;
  /// By slot: that in the inventory.
  std::vector<int> sources;
  std::vector<Junction> junctions;

  /// As in `PoissonSolver`.
  Field<double> rhs;
  Field<double> solution;
  Field<float> direction;
  /// As in `Grid`.
  Field<double> inflow;
};

/// Adds the merged cells and their junctions to the matrix of the second level. Like all of that, they are twice as
/// stiff there as they really are.
void join_second_level(MergedCells& merged, Level& second);
/// Gives the second level their residual, and what the junctions add to the fine level's.
void inject_residual(const MergedCells& merged, const Level& fine, Level& second);
/// Takes `scale` times its solution, and returns the product of that with their residual.
double extract_correction(const Level& second, float scale, MergedCells& merged);

/// Moves the junctions' present flows into the fine level's `rhs`, for its last sweeps. With that the cycle's
/// residuals are those of the whole operator, which saves a quarter of the iterations.
class FrozenJunctions {
 public:
  FrozenJunctions(const MergedCells& merged, Level& fine);
  /// Returns what the sweeps' `rhs` · `solution` lacked.
  double undo();

 private:
  struct Face {
    CellRef cell;
    float rhs;
    float flow;
  };

  Level& fine_;
  std::vector<Face> faces_;
};

}  // namespace upwell::cpu
