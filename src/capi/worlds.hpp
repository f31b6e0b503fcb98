/// What the ways to make a world share.
#pragma once

#include <functional>

#include "capi/hosted_world.hpp"

namespace upwell::capi {

/// Gives a handle to the world that `make` returns. A null `given` stands for the default.
upw_status host_world(const upw_world_def* given, upw_world* world,
                      const std::function<World(const upw_world_def&, const WorldOptions&)>& make);

void require_no_overrides(const upw_world_def& def);

}  // namespace upwell::capi
