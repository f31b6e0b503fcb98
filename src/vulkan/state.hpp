#pragma once

#include "vulkan/layouts.hpp"
#include "vulkan/runtime/gpu.hpp"

namespace upwell::vulkan {

/// The solids as the scene gives them.
struct Shapes {
  uint count = 0;
  Buffer shapes;
  Buffer tree;
  Buffer triangles;
};

/// The device's buffers. The shaders' arguments have the same names, and `cpu::Grid` explains the fields.
struct State {
  explicit State(Gpu& gpu);

  /// Each of these reallocates its pool, and enters the new size in `steering`. Nothing may be running. Of the blocks,
  /// only the pressure is kept.
  void resize_blocks(Gpu& gpu, uint fine_slots, uint slots, Control& steering);
  /// Forgets all solids that have been sampled.
  void resize_solid_table(Gpu& gpu, uint solid_blocks, Control& steering);
  /// Keeps them.
  void resize_solid_samples(Gpu& gpu, uint samples, Control& steering);

  /// One of the launches of `Control`.
  Place launch(int index) const { return {control, offsetof(Control, launches) + index * sizeof(Launch)}; }

  Buffer control;

  Buffer particles, tickets, order;
  Buffer table, buckets, blocks, kept_keys;

  Shapes solids;
  Buffer solid_table, solid_list, solid_samples;

  /// Between two transfers to the grid, its memory serves as the sealed regions and the extended velocity.
  Buffer tile_sums;
  Buffer weight, velocity, density, capacity, excess, open_fraction, surface_distance, wet_fraction;
  /// Once the velocity is extended, `solved_velocity` holds the density correction's shift.
  Buffer solved_velocity, pressure, new_velocity;

  /// For all levels.
  Buffer matrix, inverse, rhs, estimate, scratch, active_slots;
  /// For the fine level.
  Buffer exact_rhs, solutions, directions, labels, partials;
  /// For the small levels.
  Buffer rows, factor;
};

/// The pools' first sizes, for this many blocks with particles.
uint first_fine_slots(double blocks);
uint slots_with_levels(uint fine_slots);

}  // namespace upwell::vulkan
