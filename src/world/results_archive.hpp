#pragma once

#include "base/archive.hpp"
#include "upwell/results.hpp"

namespace upwell {

/// Without its solids, which are always asked for anew.
void archive(Archive& state, FrameStats& stats);
void archive(Archive& state, Profile& profile);

}  // namespace upwell
