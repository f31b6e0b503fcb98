#pragma once

#include "cpu/surface/node_field.hpp"
#include "cpu/surface/quad_mesh.hpp"

namespace upwell::cpu {

/// Dual marching cubes (Nielson 2004): a vertex for each patch in a cube, and a quad for each edge that leaves the
/// liquid. The mesh is closed and manifold. A vertex is free to move in its cube, so it can stand exactly on a wall, a
/// corner or a solid.
QuadMesh contour(const NodeField& nodes, const SolidField& solids);

/// Puts a vertex that touches a solid onto its surface, by at most `reach` cells. With a `liquid_normal` it stays on
/// the plane across it.
void move_onto_solid(const SolidField& solids, const dvec3& liquid_normal, double reach, Vertex& vertex);

}  // namespace upwell::cpu
