#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace upwell::test {

/// Runs a test once on each instruction set that this machine has.
class EveryInstructionSet : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace upwell::test

#define UPWELL_ON_EVERY_INSTRUCTION_SET(Suite)                                              \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                           [](const auto& target) { return hwy::TargetName(target.param); })
