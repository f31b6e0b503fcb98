#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace upwell::vulkan {

/// The SPIR-V of each shader, by its file's stem. One that uses 64-bit floats has a twin that ends in "_in_pairs".
using KernelTable = std::map<std::string, std::span<const std::uint32_t>>;

const KernelTable& kernel_table();

}  // namespace upwell::vulkan
