#pragma once

#include "solver/block.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// Particles on the host, until their number is known.
class Arrivals {
 public:
  void add(const ivec3& block, std::span<const Particle> particles);

  std::size_t blocks() const { return blocks_; }

  /// Makes them the state's particles, and frees them piece by piece on the way.
  void deliver(Gpu& gpu, State& state, Control& steering);

 private:
  struct Batch {
    std::vector<DeviceParticle> particles;
    std::vector<Ticket> tickets;
  };

  std::vector<Batch> batches_;
  uint count_ = 0;
  std::size_t blocks_ = 0;
};

}  // namespace upwell::vulkan
