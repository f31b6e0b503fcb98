#pragma once

#include "vulkan/layouts.hpp"
#include "vulkan/runtime/gpu.hpp"

namespace upwell::vulkan {

/// A Poisson matrix with its coarser levels, and the `Control` that steers their V-cycle.
struct Hierarchy {
  /// It has no room for any block yet.
  explicit Hierarchy(Gpu& gpu);

  /// One of the launches of `Control`.
  Place launch(int index) const { return {control, offsetof(Control, launches) + index * sizeof(Launch)}; }

  Buffer control;
  /// For all levels.
  Buffer matrix, inverse, rhs, estimate, scratch, active_slots;
  /// For the small levels.
  Buffer rows, factor;
};

/// The device's buffers. The shaders' arguments have the same names, and `cpu::Grid` explains the fields. The hierarchy
/// is the pressure's, and its `Control` steers all the rest too.
struct State : Hierarchy {
  explicit State(Gpu& gpu);

  /// Reallocates the pool of blocks, and enters its size in `steering`. Nothing may be running. Only the pressure
  /// and the stocks that are put aside are kept.
  void resize_blocks(Gpu& gpu, uint fine_slots, uint slots, Control& steering);
  /// Makes room for at least this many particles, and keeps those there are, once all that is running is done.
  void resize_particles(Gpu& gpu, std::size_t places);
  /// Adds the buffers that `features` and `has_sources` have come to need.
  void fit_features(Gpu& gpu, const Control& steering);

  bool has(uint feature) const { return (features & feature) != 0; }
  bool has_viscous_grid() const { return has(with_viscosity) && !has(with_sph); }
  /// Those that queries on solids depend on.
  uint solid_features() const { return features & (with_solids | with_meshes | with_formulas | with_thin_walls); }
  uint field_features() const {
    return has(with_force_fields) ? features & (with_force_fields | with_meshes | with_formulas) : 0;
  }

  /// What the scene has: `with_solids` and so on.
  uint features = 0;
  bool has_sources = false;

  /// `vacant` has a bit for each place in `particles`.
  uint particle_places = 0;
  Buffer particles, tickets, order, views, vacant, vacancy_starts;
  Buffer table, buckets, blocks, kept_keys;

  std::array<Buffer, 4> meshes;
  Buffer shapes, cuts, probes, readings;
  Buffer mobilities, searches, impulse_tallies, impulses;

  /// Between two transfers to the grid, its memory serves as the sealed regions and the extended velocity.
  Buffer tile_sums;
  Buffer weight, velocity, density, capacity, excess, open_fraction, surface_distance, wet_fraction;
  /// Once the velocity is extended, `solved_velocity` holds the density correction's shift.
  Buffer solved_velocity, pressure, new_velocity;

  /// For the fine level and the merged cells.
  Buffer inflow, exact_rhs, solutions, directions, labels, partials;

  /// For viscosity. `drags` are what it gives to each solid, the domain, and each free body.
  Buffer body_drags, drags;
  /// For viscosity on the grid, with a Laplacian for each axis.
  Buffer forced, viscous_velocity, stress_weights, grips, stresses, viscous_direction, viscous_product;
  std::vector<Hierarchy> laplacians;

  /// For the inventory, whose slots are as many as all levels have beyond the fine one's.
  Buffer stocks, kept_stocks, kept_coarse_keys, motions, coarse_faces, limits, transfers, hand_overs, release_starts;
  Buffer merged_rows, accounts;
};

/// The pools' first sizes, for this many blocks with particles.
uint first_fine_slots(double blocks);
uint slots_with_levels(uint fine_slots);

}  // namespace upwell::vulkan
