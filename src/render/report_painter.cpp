#include <stb_image_write.h>

#include <algorithm>

#include "render/moment.hpp"
#include "upwell/render.hpp"

namespace upwell {
namespace {

constexpr double most_still_side = 800;
constexpr int still_quality = 88;

/// The scene's, but small, and in a style that the frame has the parts for.
RenderOptions still_options(const BakeReader& bake, int frame) {
  RenderOptions options = bake.scene().render;
  const double scale = std::min(most_still_side / std::ranges::max(options.size), 1.0);
  for (int& side : options.size) side = std::max(static_cast<int>(std::lround(side * scale)), 1);
  if (options.samples > 16) options.samples = 16;
  const bool particles = render::draws_particles(options);
  if (!bake.has(frame, render::parts_drawn(particles))) options.style = particles ? Style::water : Style::blobs;
  return options;
}

std::string jpeg_of(const Picture& picture) {
  std::string bytes;
  const auto append = [](void* text, void* more, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(more), count);
  };
  stbi_write_jpg_to_func(append, &bytes, picture.width, picture.height, 4, picture.pixels.data(), still_quality);
  return bytes;
}

}  // namespace

Painter report_painter(const WorldOptions& options) {
  // Each copy makes its own renderer, and `write_report` draws with a copy.
  return [options, renderer = std::shared_ptr<Renderer>()](const BakeReader& bake, int frame) mutable {
    if (!renderer) renderer = std::make_shared<Renderer>(bake.scene(), options);
    const RenderOptions look = still_options(bake, frame);
    const bool particles = render::draws_particles(look);
    renderer->set_options(look);
    return jpeg_of(renderer->render(bake.read(frame, render::parts_drawn(particles))));
  };
}

}  // namespace upwell
