/// The records and numbers that the host shares with the shaders, for C++.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "solver/formulas.hpp"

namespace upwell::vulkan {

using uint = std::uint32_t;
using glm::uvec2;
using glm::uvec3;
using glm::vec4;

#define UPWELL_BUFFER(Name) struct Name
#include "vulkan/shaders/layouts.h"
#include "vulkan/shaders/variants.h"
#undef UPWELL_BUFFER

}  // namespace upwell::vulkan
