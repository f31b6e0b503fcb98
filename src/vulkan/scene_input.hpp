/// The scene, in the shaders' terms.
#pragma once

#include "scene/layout.hpp"
#include "solver/backend.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// What does not change during a run. It has no pools and no particles yet.
Control first_control(const Scene& scene, const Tank& tank);

StepInput step_input(const StepParams& params, const Tank& tank);

Shapes upload_shapes(Gpu& gpu, const Layout& layout);

std::vector<DeviceProbe> device_probes(std::span<const ProbeQuery> queries, const Tank& tank);

}  // namespace upwell::vulkan
