/// The records and free functions of shared/, for C++.
#pragma once

#include <cmath>
#include <glm/vec4.hpp>

#include "geometry/mesh_fields.hpp"
#include "solver/block.hpp"
#include "solver/formulas.hpp"

namespace upwell {

using glm::bvec3;
using glm::findLSB;
using glm::ivec4;
using glm::uvec3;
using std::trunc;

inline bool is_finite(float value) { return std::isfinite(value); }

// clang-format off
#include "solver/shared/records.h"
#include "solver/shared/walls.h"
#include "solver/shared/cells.h"
#include "solver/shared/pistons.h"
#include "solver/shared/convex.h"
#include "solver/shared/transfer.h"
#include "solver/shared/stock_records.h"
#include "solver/shared/stocks.h"
#include "solver/shared/fleck_records.h"
// clang-format on

}  // namespace upwell
