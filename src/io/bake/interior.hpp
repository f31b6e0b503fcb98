/// The liquid of a frame that has no particles, kept so that the frame can be meshed again.
#pragma once

#include "io/files.hpp"
#include "solver/owners.hpp"

namespace upwell::io {

inline bool has_interior(const Scene& scene) { return scene.output.particles && has_band(scene.solver.adaptive); }
std::string interior_file(int frame);

/// In the records of a checkpoint.
void save_interior(const fs::path& path, std::span<const SavedStocks> stocks);
/// Throws an `InputError` that names the file.
SavedLiquid load_interior(const fs::path& path);

}  // namespace upwell::io
