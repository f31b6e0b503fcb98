#pragma once

#include "upwell/scene.hpp"

namespace upwell::io {

/// What would make `now` give other liquid or other tables than `before`: a line for each key, with its place in
/// `now`'s file. The duration, the surface, the output and all looks are free to change.
std::vector<std::string> changes_in_physics(const Scene& now, const Scene& before);

}  // namespace upwell::io
