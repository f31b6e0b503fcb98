#pragma once

#include <span>

#include "upwell/world.hpp"

namespace upwell::vulkan {

/// The index of the device that `options` ask for, or none if they leave that open and the CPU is the better choice.
/// Throws an `InputError` if they ask for what is not there. `why_none` says why the list is empty.
std::optional<int> choose_device(std::span<const Device> devices, const WorldOptions& options,
                                 const std::string& why_none);

}  // namespace upwell::vulkan
