#pragma once

#include <gtest/gtest.h>

#include "upwell/world.hpp"

namespace upwell::test {

inline const WorldOptions on_cpu{.backend = BackendKind::cpu};
/// The best GPU or, without one, a software driver. Without that either, tests fail.
inline const WorldOptions on_vulkan{.backend = BackendKind::vulkan};

inline std::string name_of(BackendKind backend) { return backend == BackendKind::cpu ? "Cpu" : "Vulkan"; }

/// Runs a test once on each back end.
class EveryBackend : public testing::TestWithParam<BackendKind> {
 protected:
  static WorldOptions backend() { return {.backend = GetParam()}; }
};

}  // namespace upwell::test

#define UPWELL_ON_EVERY_BACKEND(Suite)                                                      \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(BackendKind::cpu, BackendKind::vulkan), \
                           [](const auto& kind) { return name_of(kind.param); })
