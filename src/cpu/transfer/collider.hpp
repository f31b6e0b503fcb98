#pragma once

#include "cpu/boundary/solid_field.hpp"

namespace upwell::cpu {

/// Collides one block's particles with the solids and drains.
class Collider {
 public:
  Collider(const SolidField& solids, const ivec3& block, int slot);

  const Walls& walls() const { return near_.home_walls; }

  /// Whether a step of this length could meet anything.
  bool can_meet(float step) const {
    return near_.nearby_count() > 0 || (step > collision_reach && all_.nearby_count() > 0);
  }
  /// For each cell: a particle meets nothing while its step and its way from the cell's centre add up to less.
  const float* free_reach() const { return free_reach_.data(); }

  /// As `ShapeView::collide`.
  bool collide(const vec3& start, vec3& target, vec3& velocity);

  /// As in `ParticleStore`.
  std::vector<Particle> drained;

 private:
  ShapeView all_;
  ShapeView near_;
  /// A shape acts on a particle that is this near.
  float margin_ = 0;
  std::array<float, block_cells> free_reach_;
};

}  // namespace upwell::cpu
