#pragma once

#include "solver/backend.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// Grows the pool that made the device halt, if it was one, and clears the halt in `steering`. Returns the stage to go
/// on from: none changes what it would need to run again before it can no longer halt.
Stage mend(Gpu& gpu, State& state, Control& steering);

}  // namespace upwell::vulkan
