#pragma once

#include "upwell/io.hpp"

namespace upwell::io {

/// A scene without its items, in which keys can be read as a scene file's are, and checked against the rest.
class Setting {
 public:
  explicit Setting(const Scene& scene)
      : scene_{.domain = scene.domain,
               .time = scene.time,
               .solver = scene.solver,
               .material = scene.material,
               .surface = scene.surface,
               .output = scene.output,
               .camera = scene.camera,
               .render = scene.render,
               .whitewater = scene.whitewater} {}

  const Scene& scene() const { return scene_; }
  /// With the lists of `items`, which is TOML, and with keys changed.
  Scene read(std::string_view items, const Overrides& overrides) const;

 private:
  Scene scene_;
};

}  // namespace upwell::io
