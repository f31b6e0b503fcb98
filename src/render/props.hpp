#pragma once

#include "io/studio/studio.hpp"
#include "render/workshop.hpp"

namespace upwell::render {

/// The scene's solids, ready for rays. Each model's tree is built once; only the small tree over them follows their
/// poses.
class Props {
 public:
  Props(Gpu& gpu, const Scene& scene, const Studio& studio);

  /// `poses` has one for each of the scene's solids. Returns the height that they reach.
  double place(std::span<const Rigid> poses, Workshop& workshop);

  /// `with_solids` and `with_glass`, if there are such.
  uint features() const { return features_; }
  bool any_opaque() const { return any_opaque_; }

  Buffer tree_words, props, facets;

 private:
  struct Model {
    BoxTree tree{};
    /// In metres, as it stands without position and rotation.
    Bounds bounds;
  };
  struct Item {
    int solid;
    Bounds bounds;
    Prop prop;
  };

  const Studio& studio_;
  std::vector<Item> items_;
  uint features_ = 0;
  bool any_opaque_ = false;
};

}  // namespace upwell::render
