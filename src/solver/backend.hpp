/// What a back end does, cut at physical stages. Their order is in step.cpp.
#pragma once

#include <optional>
#include <span>

#include "solver/block.hpp"
#include "upwell/results.hpp"
#include "upwell/scene.hpp"

namespace upwell {

struct SolveOptions {
  /// The largest residual that any cell may keep.
  double tolerance = 1e-4;
  int max_iterations = 32;
};

struct SolveResult {
  int iterations = 0;
  /// The largest true residual, in the unit of the tolerance.
  double residual = 0;
  /// False if the solve was capped.
  bool converged = true;
};

struct DensityOptions {
  int max_iterations = 4;
  /// The share of the error that one substep removes. All of it would overshoot, since the error is measured before
  /// the substep's own motion.
  float rate = 0.5F;
  /// Errors are capped at this, so that one clump cannot throw its neighbours about.
  float max_error = 0.5F;
  /// The solve is skipped while no cell is further than this from its rest density.
  float tolerance = 0.02F;
  /// The solve stops once it has cut the largest error to this share.
  float reduction = 0.3F;
  /// Cells that a correction may move a particle along an axis.
  float max_shift = 0.25F;
};

struct ParticleStats {
  std::uint64_t count = 0;
  /// Σ |v|², m²/s². Not finite if any particle is not.
  double squared_speeds = 0;
  double max_speed = 0;

  friend ParticleStats operator+(const ParticleStats& a, const ParticleStats& b) {
    return {a.count + b.count, a.squared_speeds + b.squared_speeds, glm::max(a.max_speed, b.max_speed)};
  }
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// Adds particles to a block. They take part from the next `bin_particles` on.
  virtual void add_particles(const ivec3& block, std::span<const Particle> particles) = 0;

  /// Allocates the blocks that particles reach, frees the rest, and moves each particle to its block.
  virtual void bin_particles() = 0;
  /// Gives faces a velocity and cells a density.
  virtual void particles_to_grid() = 0;
  /// Finds the surface and the open faces. Returns the largest density; 1 is rest.
  virtual double classify_cells() = 0;
  virtual void add_forces(double dt) = 0;
  /// Makes the velocity free of divergence, to a tolerance in 1/s.
  virtual SolveResult project(double dt, const SolveOptions& options) = 0;
  /// Carries the result to the faces in air and in solids that particles read.
  virtual void extend_velocity() = 0;
  /// Finds the displacement that evens out the density. It moves particles and leaves their velocities alone.
  virtual void correct_density(const DensityOptions& options) = 0;
  /// Updates the particles' velocities, advects them and collides them with walls and solids.
  virtual void grid_to_particles(double dt) = 0;

  virtual ParticleStats particle_stats() const = 0;
  virtual Particles particles() const = 0;
  /// These need classified cells. `position` is in cells, and the result in the probe's unit.
  virtual double read_probe(ProbeKind kind, const dvec3& position) const = 0;
  virtual SurfaceMesh build_surface(const SurfaceOptions& options) const = 0;
};

}  // namespace upwell
