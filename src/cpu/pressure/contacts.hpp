/// Where the liquid meets solids, walls and inlets in a pressure solve.
#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"
#include "cpu/pressure/poisson_solver.hpp"

namespace upwell::cpu {

class Contacts {
 public:
  /// `solver` is prepared, and `kick` is what gravity adds to a velocity in the substep.
  Contacts(const SolidField& solids, const Grid& grid, PoissonSolver& solver, const vec3& kick);

  /// Adds what moving solids and inlets push in to the right-hand side, and couples the free bodies to the solve.
  /// `drags` are as for `project`.
  void add_sources(std::span<const Wrench> drags);

  /// Adds to `StepReport::impulses` from the solver's solution, for the parts of free bodies or for all the rest.
  void sum_impulses(bool of_bodies, std::vector<Wrench>& impulses) const;

 private:
  struct Entry {
    int index;
    Contact contact;
    /// From the owner's hub.
    vec3 arm;
  };

  std::vector<Entry> list(int slot) const;
  vec3 rim_of(int slot, int index, int body) const;
  void add_inlets(int slot);
  int body_of(int owner) const { return solids_.scenery().body_of(owner); }

  const SolidField& solids_;
  const Grid& grid_;
  PoissonSolver& solver_;
  vec3 kick_;
  int domain_;
  /// By slot, and by rising index.
  std::vector<std::vector<Entry>> entries_;
};

}  // namespace upwell::cpu
