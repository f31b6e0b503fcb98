#pragma once

#include "base/archive.hpp"
#include "upwell/scene.hpp"

namespace upwell {

/// Under the keys of a scene file. `Scene::sources` is left out.
void archive(Archive& state, Scene& scene);
void archive(Archive& state, Shape& shape);

}  // namespace upwell
