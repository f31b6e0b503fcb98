#pragma once

#include "io/studio/studio.hpp"
#include "render/layouts.hpp"

namespace upwell::render {

inline Lens lens_of(const Studio& studio, const Viewpoint& viewpoint, const ivec2& size) {
  const glm::dmat3 axes = studio.axes_of(viewpoint);
  const double pixel = 2 * std::tan(glm::radians(viewpoint.fov / 2)) / size.y;
  return {.eye = studio.from_world(viewpoint.position),
          .corner = axes * dvec3(-pixel * size.x / 2, pixel * size.y / 2, 1),
          .across = axes[0] * pixel,
          .down = -axes[1] * pixel,
          .ahead = axes[2],
          .size = size};
}

}  // namespace upwell::render
