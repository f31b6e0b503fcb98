/// What a `World` reports.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "upwell/shape.hpp"

namespace upwell {

/// Arrays of equal length. Their order changes from step to step; a particle's id does not.
struct Particles {
  std::vector<Float3> positions;
  std::vector<Float3> velocities;
  std::vector<std::uint32_t> ids;
};

enum class WhitewaterKind : std::uint8_t { spray, foam, bubble };

/// The oldest come first. Their ids count apart from the liquid's, and their kinds change as they move.
struct Whitewater {
  Particles particles;
  std::vector<WhitewaterKind> kinds;
};

/// A particle that a query has found.
struct ParticleHit {
  std::uint32_t id = 0;
  Vec3 position;
  Vec3 velocity;
  /// From the query's point to its centre, or along the ray to its ball.
  double distance = 0;
};

/// The liquid's boundary: closed, also along walls and solids, and wound outward.
struct SurfaceMesh {
  std::vector<Float3> positions;
  std::vector<Float3> normals;
  std::vector<Float3> velocities;
  std::vector<Triangle> triangles;
};

/// The scene's probes at one moment, in the scene's order.
struct ProbeSample {
  double time = 0;
  std::vector<double> values;
};

/// Where a solid is, in the world: what its `position` and `rotation` have become.
struct SolidState {
  Vec3 position;
  Quaternion rotation;
  /// Of that position, over the last substep.
  Vec3 velocity;
  /// Radians a second.
  Vec3 angular_velocity;
  /// Whether it is free or has a motion, or something that carries it does.
  bool moves = false;
  /// What the liquid gave to it and its children in the last advance, N s and N m s. The second is about its position
  /// or, for a `HostBody`, its centre of mass.
  Vec3 impulse;
  Vec3 angular_impulse;
};

/// What the liquid does to a solid or to the domain's walls, its weight included, along the world's axes.
struct Load {
  /// N.
  Vec3 force;
  /// N m, about the solid's position or the domain's origin.
  Vec3 torque;
};

/// The mean loads over the substep that ends at `time`.
struct LoadSample {
  double time = 0;
  /// In the scene's order. A parent's includes its children's.
  std::vector<Load> solids;
  Load domain;
};

/// The state after one call of `World::advance`, what the call cost, and where it fell short.
struct FrameStats {
  /// Simulated seconds since the start.
  double time = 0;
  int substeps = 0;
  std::uint64_t particles = 0;
  /// The rest volume held, m³.
  double volume = 0;
  /// Totals since time 0, m³. `volume` is what there was at time 0, plus the one, less the other.
  double emitted = 0;
  double drained = 0;
  /// Likewise: the room that solids and inlets have taken from liquid that has no way out, m³. SPH counts only solids
  /// that appear in it, and shows the rest in `density_error`.
  double squeezed = 0;
  /// Joules.
  double kinetic_energy = 0;
  double max_speed = 0;
  /// The most that any of the frame's solves took.
  int pressure_iterations = 0;
  /// Likewise, or 0 without viscosity.
  int viscosity_iterations = 0;
  /// The most that any of the frame's solves left in a cell or, with SPH, in the mean over the particles, 1/s.
  double max_divergence = 0;
  /// Solves of pressure or viscosity that stopped at their most iterations, short of the tolerance.
  int capped_solves = 0;
  /// The fullest cell or, with SPH, the densest particle in any substep; 1 is rest.
  double peak_density = 0;
  /// With SPH: the mean compression that the particles really had, in the worst substep, as a share of rest density.
  double density_error = 0;
  /// With `solver.adaptive`: the rest volume in the inventory, m³. With a band, that is a part of `volume`.
  double inventory_volume = 0;
  /// Its fullest cell in any substep; 1 is full.
  double inventory_peak_fill = 0;
  /// How often a cell of the passive inventory would have given over 95% of its content in a substep, and was held
  /// back.
  std::uint64_t limited_donors = 0;
  /// How far its totals are from its ledger, as a share of the most that it has held.
  double inventory_volume_error = 0;
  double inventory_momentum_error = 0;
  /// With whitewater: its particles, and those that `whitewater.max_particles` has cut short since the start.
  std::uint64_t whitewater_particles = 0;
  std::uint64_t whitewater_dropped = 0;
  /// Wall time of the substeps.
  double step_seconds = 0;
  /// A stop was requested, and `time` is short of what was asked for.
  bool interrupted = false;
  /// What `Limits` cut from this advance, and from its inlets in m³.
  double dropped_seconds = 0;
  double withheld = 0;
  /// One for each substep, with the items that there were then.
  std::vector<ProbeSample> probes;
  std::vector<LoadSample> loads;
  /// In the scene's order.
  std::vector<SolidState> solids;
};

/// Totals since time 0.
struct Profile {
  std::uint64_t substeps = 0;
  /// Particles, summed over substeps.
  std::uint64_t particle_steps = 0;
  /// Iterations, summed over substeps.
  std::uint64_t total_pressure_iterations = 0;
  /// The most iterations of any solve, and the most unknowns on each level of its hierarchy, finest first.
  int peak_pressure_iterations = 0;
  std::vector<std::uint64_t> active_cells;
  std::uint64_t capped_solves = 0;
  /// Wall time of all substeps, without set-up and surfacing.
  double step_seconds = 0;
  double surface_seconds = 0;
  /// `step_seconds` by stage. With Vulkan these are the device's timestamps, and leave out the host's share.
  std::map<std::string, double> stage_seconds;
};

}  // namespace upwell
