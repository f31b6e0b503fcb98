#pragma once

#include "scene/tank.hpp"
#include "upwell/audit.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// Reads the last pressure solve back. `report` is the latest copy of the state's control.
SolveSnapshot snapshot_solve(Gpu& gpu, const State& state, const Control& report, const Tank& tank);

}  // namespace upwell::vulkan
