#pragma once

#include "io/bake/checkpoints.hpp"

namespace upwell::io {

struct Resumed {
  World world;
  Checkpoint checkpoint;
  /// As the checkpoint has it.
  Scene scene;
  bool is_previous = false;
  /// What is wrong with the latest, if that is why.
  std::string damage;
};

/// Loads the newest sound checkpoint of a folder, or returns none if there has never been one. It changes nothing.
/// Throws an `InputError` if none is sound, if a finished bake has none left, or if `file` is not the scene of that
/// bake.
std::optional<Resumed> resume(const BakeFolder& folder, const SceneFile& file, const WorldOptions& options);

}  // namespace upwell::io
