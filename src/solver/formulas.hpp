/// The constants and pointwise formulas that define the method, for C++. Shaders include formulas.h itself.
#pragma once

#include <cmath>

#include "base/math.hpp"

namespace upwell {

using glm::max;
using glm::min;
using std::pow;

#include "solver/formulas.h"

}  // namespace upwell
