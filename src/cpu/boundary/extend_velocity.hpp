#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"

namespace upwell::cpu {

/// Fills in `new_velocity`. A face next to the wet ones keeps its own velocity and takes their *change*: copying their
/// velocity would brake a turning drop and capture spray that passes by. Faces further out fly freely, and faces in
/// solids lose the part that crosses the solid's surface.
void extend_velocity(const SolidField& solids, Grid& grid);

/// Gives wet faces that no particle reached the mean velocity of the faces around them.
void fill_empty_faces(Grid& grid);

}  // namespace upwell::cpu
