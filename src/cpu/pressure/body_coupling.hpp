#pragma once

#include <span>

#include "cpu/grid/field.hpp"
#include "solver/shared.hpp"

namespace upwell::cpu {

/// The free bodies' term in the pressure solve, J M⁻¹ Jᵀ (Batty, Bertails and Bridson 2007). Jᵀ turns pressures into an
/// impulse on each body, and J turns the body's motion into each cell's outflow.
class BodyCoupling {
 public:
  /// A row of J.
  struct Row {
    CellRef cell;
    int body;
    /// The area vector, and its moment about the centre of mass.
    Wrench area;
    /// The area vector of all else that the cell touches.
    vec3 rim;
  };

  std::vector<Row> rows;
  std::span<const Mobility> mobilities;

  /// Works out how the bodies respond to these impulses, by body.
  void respond_to(std::span<const Wrench> impulses);
  /// The same for the pressures `direction`. Adds the term's product with them to `product`, and returns what that adds
  /// to `direction` · `product`.
  double apply(const Field<float>& direction, Field<float>& product);
  /// Lets the bodies take that share of their last response, which changes the right-hand side.
  void move(double share, Field<double>& rhs) const;

 private:
  std::vector<Wrench> responses_;
};

}  // namespace upwell::cpu
