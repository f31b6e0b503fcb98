#pragma once

#include "geometry/rigid.hpp"
#include "upwell/io.hpp"
#include "vulkan/device_liquid.hpp"

namespace upwell::render {

/// Whether the style draws particles, and not the surface.
bool draws_particles(const RenderOptions& options);
inline FrameParts parts_drawn(bool of_particles) { return {.surface = !of_particles, .particles = of_particles}; }

/// What changes from frame to frame. It is a copy, so the simulation can go on while it is drawn.
struct Moment {
  vulkan::DeviceLiquid liquid;
  bool of_particles = false;
  /// Of each of the scene's solids.
  std::vector<Rigid> poses;
  /// As splat_whitewater.comp reads it.
  vulkan::Buffer whitewater;
};

/// Brings moments to a device, for one thread.
class MomentMaker {
 public:
  explicit MomentMaker(std::shared_ptr<vulkan::Gpu> gpu) : gpu_(std::move(gpu)) {}

  /// If the world runs on the same device, its liquid never leaves that.
  Moment from(const World& world, bool of_particles);
  /// Throws an `InputError` if the arrays do not fit together.
  Moment from(const Frame& frame, bool of_particles);

 private:
  vulkan::Buffer send(const Whitewater& whitewater);
  template <class T>
  void send(const std::vector<T>& values, const vulkan::Buffer& to) {
    gpu_->upload(std::as_bytes(std::span(values)), {to});
  }

  std::shared_ptr<vulkan::Gpu> gpu_;
  vulkan::LiquidPool pool_;
};

}  // namespace upwell::render
