#pragma once

#include "geometry/region.hpp"
#include "scene/tank.hpp"
#include "upwell/io.hpp"

namespace upwell::io {

/// Pictures that need no renderer: the tank from its long side, as in an X-ray. Liquid is darker where the line of
/// sight passes through more of it, and each solid is cut through its middle.
class Sketcher {
 public:
  explicit Sketcher(const Scene& scene);

  /// From the frame's surface or, if that is empty, its particles.
  std::string svg(const Frame& frame) const;

 private:
  /// Metres of liquid behind each pixel, row by row from the top.
  using Depths = std::vector<double>;

  /// Pixels to the right and down, and then metres along the line of sight.
  dvec3 to_picture(const dvec3& world) const;
  dvec3 to_world(const dvec3& picture) const;
  Depths depths_of(const SurfaceMesh& surface) const;
  Depths depths_of(const Particles& particles) const;
  std::vector<bool> solid_pixels(const std::vector<SolidState>& solids) const;
  /// The path that covers some of the pixels.
  std::string covering(const std::function<bool(int pixel)>& covers) const;

  Tank tank_;
  Bounds bounds_;
  /// The world's axes that point right, up and along the line of sight.
  ivec3 axes_;
  double pixel_;
  int width_;
  int height_;
  /// In their own coordinates. None for a hidden one.
  std::vector<std::optional<Region>> solids_;
};

}  // namespace upwell::io
