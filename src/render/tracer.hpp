#pragma once

#include "render/lens.hpp"
#include "render/moment.hpp"
#include "render/sunlight.hpp"
#include "upwell/render.hpp"

namespace upwell::render {

/// Draws a scene, for a file or a window: `show` a moment, `aim` the camera, `refine` as often as there is time for,
/// and `develop`. A picture depends on these calls alone, and never on earlier frames.
class Tracer {
 public:
  Tracer(std::shared_ptr<Gpu> gpu, const Scene& scene);

  const Studio& studio() const { return studio_; }
  const Workshop& workshop() const { return workshop_; }
  /// `options.samples`, or the default on this device.
  int wanted_samples(const RenderOptions& options) const;

  /// The moment must be of what the style draws. The light is fine enough for a picture of that many pixels.
  void show(Moment moment, const RenderOptions& options, double pixels);
  /// Starts a new picture. With a `stride` above 1, each `refine` traces only one pixel of each square of that side,
  /// and the first makes a coarse preview.
  void aim(const Viewpoint& viewpoint, const ivec2& size, int stride = 1);
  void refine();
  /// The samples that every pixel has.
  int samples() const { return std::max(passes_ - previews(), 0) / (stride_ * stride_); }

  /// Four bytes for each pixel, row by row from the top.
  const Buffer& develop(bool blue_first);
  Picture picture();

  /// For measuring: each pixel's mean radiance, and the sunlight on the nodes of the setting's fine floor.
  std::vector<vec3> radiance();
  std::vector<vec3> floor_light();

 private:
  int previews() const { return stride_ > 1 ? 1 : 0; }
  Pass next_pass() const;
  void draw_sprites(Recorder& to, int stride);
  void draw_veil(Recorder& to);

  Studio studio_;
  Workshop workshop_;
  Subject subject_;
  Sunlight sunlight_;
  float mesh_spacing_;
  LiquidLook look_;
  Buffer whitewater_;

  int stride_ = 1;
  int passes_ = 0;
  Buffer film_, veil_, jagged_pixels_, pixels_;
  std::array<Buffer, 2> depths_;
};

}  // namespace upwell::render
