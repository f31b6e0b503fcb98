#include "vulkan/runtime/recorder.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstring>

namespace upwell::test {
namespace {

using namespace vulkan;

const Buffer first_buffer{.address = 0x1000};
const Buffer second_buffer{.address = 0x2000};

bool has_barrier(const Command& before, const Command& after) {
  Recorder recorder;
  recorder.add(before);
  recorder.add(after);
  return recorder.commands().size() == 3 && std::holds_alternative<Barrier>(recorder.commands()[1]);
}

Dispatch kernel_that(const Use& use) { return {{"kernel"}, 1U, {use}}; }

TEST(Recorder, SeparatesEveryAccessFromAWriteToTheSameBuffer) {
  EXPECT_TRUE(has_barrier(kernel_that(writes(first_buffer)), kernel_that(reads(first_buffer))));
  EXPECT_TRUE(has_barrier(kernel_that(reads(first_buffer)), kernel_that(updates(first_buffer))));
  EXPECT_TRUE(has_barrier(kernel_that(writes(first_buffer)), kernel_that(writes(first_buffer))));
  EXPECT_TRUE(has_barrier(Fill{first_buffer}, Copy{{first_buffer}, {second_buffer}}));
  EXPECT_TRUE(has_barrier(Copy{{first_buffer}, {second_buffer}}, kernel_that(reads(second_buffer))));
  EXPECT_FALSE(has_barrier(kernel_that(reads(first_buffer)), kernel_that(reads(first_buffer))));
  EXPECT_FALSE(has_barrier(kernel_that(writes(first_buffer)), kernel_that(writes(second_buffer))));
}

TEST(Recorder, AnIndirectDispatchReadsItsLaunch) {
  const Dispatch indirect{{"kernel"}, Place{first_buffer, 16}};
  EXPECT_TRUE(has_barrier(kernel_that(writes(first_buffer)), indirect));
  EXPECT_TRUE(has_barrier(indirect, kernel_that(writes(first_buffer))));
}

TEST(Recorder, PutsABarrierExactlyWhereACommandConflictsWithOneSinceTheLast) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, bool>>& accesses) {
    Recorder recorder;
    std::vector<Use> since;
    for (const auto& [buffer, written] : accesses) {
      const Use use{{.address = buffer % 6U}, true, written};
      const bool conflicts = std::ranges::any_of(since, [&](const Use& earlier) {
        return earlier.buffer.address == use.buffer.address && (earlier.written || use.written);
      });
      const std::size_t size = recorder.commands().size();
      recorder.add(Section{"between"});
      recorder.add(kernel_that(use));
      RC_ASSERT(recorder.commands().size() == size + (conflicts ? 3 : 2));
      if (conflicts) since.clear();
      since.push_back(use);
    }
  }));
}

TEST(Recorder, PacksArgumentsInTheirOrder) {
  Recorder recorder;
  recorder.dispatch({"kernel"}, 1U, reads(second_buffer), writes(first_buffer), 7, 0.5F);
  const auto& bytes = std::get<Dispatch>(recorder.commands().front()).arguments;
  std::array<std::uint32_t, 6> words{};
  ASSERT_EQ(bytes.size(), sizeof(words));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  EXPECT_EQ(words, (std::array<std::uint32_t, 6>{0x2000, 0, 0x1000, 0, 7, 0x3F000000}));
}

}  // namespace
}  // namespace upwell::test
