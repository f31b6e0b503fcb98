#pragma once

#include "render/lens.hpp"
#include "viewer/source.hpp"
#include "viewer/window.hpp"

namespace upwell::viewer {

/// What the mouse does. The left button orbits, and a click of it picks a particle; the middle one, or the left with
/// Shift, pans; the wheel zooms; and the right button drags a solid, parallel to the picture.
class Pointer {
 public:
  /// The picture that is pointed at.
  struct Sight {
    const Scene& scene;
    const Studio& studio;
    std::span<const Rigid> poses;
    ivec2 size;
  };

  void take(const Input& input, const Sight& sight, Viewpoint& viewpoint);

  bool moves_camera() const { return mode_ == Mode::orbit || mode_ == Mode::pan; }
  const std::optional<Steering::Grip>& grip() const { return grip_; }
  /// The ray through the last click, once.
  std::optional<Ray> take_click() { return std::exchange(click_, {}); }

 private:
  enum class Mode { rest, orbit, pan, drag };

  void grab(const dvec2& pixel, const Sight& sight, const Viewpoint& viewpoint);
  void move(const dvec2& by, const Sight& sight, Viewpoint& viewpoint);

  Mode mode_ = Mode::rest;
  dvec2 last_{0};
  /// Pixels, since a button was pressed.
  double travel_ = 0;
  std::optional<Ray> click_;
  std::optional<Steering::Grip> grip_;
  /// Where the mouse would have the solid, and where that may be.
  dvec3 wanted_{0};
  Bounds room_;
  /// Of the point that was grabbed, in the studio's units.
  double depth_ = 0;
};

}  // namespace upwell::viewer
