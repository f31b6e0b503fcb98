#pragma once

#include <string>

#include "cpu/boundary/solid_field.hpp"
#include "cpu/particles/particle_store.hpp"
#include "cpu/pressure/poisson_solver.hpp"
#include "cpu/transfer/particles_to_grid.hpp"
#include "solver/backend.hpp"

namespace upwell::cpu {

/// The instruction set that the kernels run on, such as "AVX2".
std::string instruction_set();

/// About what the back end allocates for this much liquid, in bytes.
double expected_bytes(Method method, double particles, double blocks);

/// The stages on threads and vector units. Each is a call into the folder of its topic.
class CpuBackend final : public Backend {
 public:
  CpuBackend(const Scene& scene, std::shared_ptr<const Layout> layout);

  void add_particles(const ivec3& block, std::span<const Particle> particles) override;
  void bin_particles() override;
  void particles_to_grid() override;
  double classify_cells() override;
  void add_forces(double dt) override;
  SolveResult project(double dt, const SolveOptions& options) override;
  void extend_velocity() override;
  void correct_density(const DensityOptions& options) override;
  void grid_to_particles(double dt) override;

  ParticleStats particle_stats() const override { return store_.stats; }
  Particles particles() const override { return store_.to_arrays(tank()); }
  double read_probe(ProbeKind kind, const dvec3& position) const override;
  SurfaceMesh build_surface(const SurfaceOptions& options) const override;

  /// For comparing a stage with a reference.
  Grid& grid() { return grid_; }
  const ParticleStore& store() const { return store_; }
  const PoissonSolver& solver() const { return solver_; }

 private:
  const Tank& tank() const { return solids_.tank(); }

  double density_;
  float flip_ratio_;
  SolidField solids_;
  ParticleStore store_;
  Grid grid_;
  TileSums tile_sums_;
  PoissonSolver solver_;
};

}  // namespace upwell::cpu
