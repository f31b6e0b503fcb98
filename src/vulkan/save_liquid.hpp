#pragma once

#include "solver/saved_liquid.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// As `Backend::save`. Particles come in the order of their places, and pressures for the blocks of the last solve.
void save_liquid(Gpu& gpu, const State& state, const Control& control, const LiquidSink& sink);

}  // namespace upwell::vulkan
