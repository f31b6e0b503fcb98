#pragma once

#include "base/stopwatch.hpp"
#include "render/tracer.hpp"

namespace upwell::viewer {

/// A picture that keeps up with the window. While things change, it has as many pixels as the device can trace in a
/// frame; once they rest, it fills in and converges.
class Canvas {
 public:
  Canvas(const std::shared_ptr<vulkan::Gpu>& gpu, const Scene& scene);

  const Studio& studio() const { return tracer_.studio(); }

  void show(const render::Moment& moment, const RenderOptions& options, const glm::ivec2& size);
  /// A slow device takes new frames less often while the camera moves, so that it stays smooth.
  bool has_time_to_show() const { return since_shown_.seconds() > 3 * show_seconds_ || show_seconds_ < frame_seconds_; }

  /// Does a frame's share of work or, if it is to be `whole`, all that a rendered frame would get.
  const vulkan::Buffer& paint(const Viewpoint& viewpoint, const glm::ivec2& size, bool blue_first, bool whole);
  bool has_converged() const { return size_.x > 0 && tracer_.samples() >= final_samples_; }

 private:
  render::Tracer tracer_;
  bool is_software_;
  /// What tracing may take in a frame.
  double frame_seconds_;
  /// What one sample of a pixel has lately taken.
  double pixel_seconds_;
  double show_seconds_ = 0;
  Stopwatch since_shown_;
  int rendered_samples_ = 1;
  int final_samples_ = 1;

  Viewpoint viewpoint_;
  /// 0 if the picture must start again.
  glm::ivec2 size_{0};
  int stride_ = 1;
};

}  // namespace upwell::viewer
