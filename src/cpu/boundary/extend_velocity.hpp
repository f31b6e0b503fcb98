#pragma once

#include "cpu/boundary/solid_field.hpp"
#include "cpu/grid/grid.hpp"

namespace upwell::cpu {

/// Fills in `new_velocity`. A face next to wet ones takes their mean velocity. Faces further out fly freely, and
/// faces in solids lose the part that crosses the solid's surface. With a `base`, only
/// the change from that is carried out.
void extend_velocity(const SolidField& solids, const FaceField* base, Grid& grid);

}  // namespace upwell::cpu
