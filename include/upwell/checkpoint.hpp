/// `upwell::io`: saving a world and loading it again (docs/checkpoints.md).
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "upwell/world.hpp"

namespace upwell {

/// A checkpoint holds a world's scene with its meshes, its liquid and bodies, and all that was done to steer it. Saving
/// changes no result. The file gets its name only once it is whole and on the disk; otherwise this throws an
/// `OutputError`, and an earlier file of that name is kept.
void save_checkpoint(const World& world, const std::filesystem::path& path);
std::vector<std::byte> save_checkpoint(const World& world);

/// The world as it was saved, with the same ids, on any back end. On the device that it was saved from, and with the
/// same `Limits`, it goes on bit for bit as the saved one does. A bake's checkpoint.upw can be loaded too. Throws an
/// `InputError` for a checkpoint that is damaged or of a newer format.
World load_checkpoint(const std::filesystem::path& path, const WorldOptions& options = {});
World load_checkpoint(std::span<const std::byte> bytes, const WorldOptions& options = {});

}  // namespace upwell
