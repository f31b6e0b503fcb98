#pragma once

#include "upwell/results.hpp"
#include "upwell/scene.hpp"

namespace upwell {

/// A solid as pictures show it: a plane ends with the domain, and an inverted shape has no lid.
struct SolidModel {
  /// The vertices are measured from here, so they are as exact far from the origin as near it. A solid at `position`
  /// with `rotation` has them at `position + rotation * (center + vertex)`.
  Vec3 center;
  /// Wound to look out of the solid, unless it is a mesh that is a shell. A plane outside the domain has no triangles.
  TriangleMesh mesh;
  /// Three for each triangle, smooth except across creases.
  std::vector<Float3> normals;
  SolidLook look = SolidLook::opaque;
  /// In linear light.
  Float3 color{};
};

/// What stands around the liquid in a scene's pictures.
struct Staging {
  /// In the scene's order.
  std::vector<SolidModel> solids;
  /// With nothing left out.
  Camera camera;
  /// The camera's, in the world. It looks against `backward`.
  Vec3 right, up, backward;
  /// The side of a simulation cell. A particle stands for a cube of half that.
  double cell = 0;
};

/// The scene must be valid.
Staging staging_of(const Scene& scene);

}  // namespace upwell
