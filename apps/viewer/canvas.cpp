#include "viewer/canvas.hpp"

namespace upwell::viewer {
namespace {

constexpr int widest_stride = 12;

}  // namespace

Canvas::Canvas(const std::shared_ptr<vulkan::Gpu>& gpu, const Scene& scene)
    : tracer_(gpu, scene),
      is_software_(gpu->description().kind == "software"),
      frame_seconds_(is_software_ ? 0.06 : 0.011),
      pixel_seconds_(is_software_ ? 3e-6 : 0) {}

void Canvas::show(const render::Moment& moment, const RenderOptions& options, const glm::ivec2& size) {
  const Stopwatch watch;
  // The light's detail must not follow the picture's, or it would flicker.
  tracer_.show(moment, options, (is_software_ ? 0.15 : 1) * std::min(size.x * size.y, 1280 * 720));
  rendered_samples_ = tracer_.wanted_samples(options);
  final_samples_ = options.samples.value_or(is_software_ ? 8 : 64);
  size_ = {0, 0};
  show_seconds_ = watch.seconds();
  since_shown_ = {};
}

const vulkan::Buffer& Canvas::paint(const Viewpoint& viewpoint, const glm::ivec2& size, bool blue_first, bool whole) {
  const double pixels = 1.0 * size.x * size.y;
  // Unless the camera moves, tracing may take as long as the light did.
  const double seconds =
      viewpoint == viewpoint_ ? std::clamp(show_seconds_, frame_seconds_, 4 * frame_seconds_) : frame_seconds_;
  const bool restarts = viewpoint != viewpoint_ || size != size_;
  if (restarts) {
    stride_ =
        static_cast<int>(std::clamp(std::ceil(std::sqrt(pixel_seconds_ * pixels / seconds)), 1.0, 1.0 * widest_stride));
    tracer_.aim(viewpoint_ = viewpoint, size_ = size, stride_);
  }
  for (const Stopwatch frame; !has_converged();) {
    const Stopwatch pass;
    tracer_.refine();
    // A pass that had to compile its kernel must not count in full.
    pixel_seconds_ = glm::mix(pixel_seconds_, std::min(pass.seconds(), 4 * seconds) * stride_ * stride_ / pixels, 0.25);
    if ((restarts && stride_ > 1) || frame.seconds() + pass.seconds() > seconds) break;
  }
  while (whole && tracer_.samples() < rendered_samples_) tracer_.refine();
  return tracer_.develop(blue_first);
}

}  // namespace upwell::viewer
