/// Makes each body of the mesh enclose the volume of its particles.
#pragma once

#include "cpu/particles/particle_store.hpp"
#include "cpu/surface/node_field.hpp"
#include "cpu/surface/quad_mesh.hpp"

namespace upwell::cpu {

/// A particle too far from the others to be part of any body.
struct Drop {
  /// In cells.
  dvec3 position;
  vec3 velocity;
};

struct Census {
  /// In cells, by body.
  std::vector<double> volumes;
  std::vector<Drop> drops;
};

/// Gives each particle to a body within a cell of it, or makes it a drop; and each owned cell to the body that it is
/// in.
Census take_census(const ParticleStore& store, const Inventory& inventory, const NodeField& nodes);

/// Moves each body's free surface along its normal, by one distance of about half a cell at most.
void keep_volume(const std::vector<double>& volumes, QuadMesh& mesh);

}  // namespace upwell::cpu
