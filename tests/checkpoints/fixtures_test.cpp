#include <gmock/gmock.h>

#include "io/checkpoint/contents.hpp"
#include "support/backends.hpp"
#include "support/folder.hpp"
#include "upwell/checkpoint.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

/// A copy of what an Upwell of one format version wrote.
class Fixtures : public testing::TestWithParam<std::uint32_t> {
 protected:
  Fixtures() {
    std::filesystem::copy(fixtures() / ("format" + std::to_string(GetParam())), folder / "old",
                          std::filesystem::copy_options::recursive);
  }

  Tree state_in(const std::string& name) const {
    const std::string bytes = folder.read(name);
    io::RecordReader records(io::source_of(std::as_bytes(std::span(bytes))));
    io::Content content = io::decode(records.next());
    while (!std::holds_alternative<Tree>(content)) content = io::decode(records.next());
    return std::get<Tree::Fields>(std::get<Tree>(content).value).at("world");
  }

  Folder folder;
};
INSTANTIATE_TEST_SUITE_P(, Fixtures, testing::Range(1U, io::checkpoint_version + 1));

/// A later version may have more fields.
void expect_all_of(const Tree& old, const Tree& now, const std::string& key) {
  SCOPED_TRACE(key);
  ASSERT_EQ(old.value.index(), now.value.index());
  if (const auto* fields = std::get_if<Tree::Fields>(&old.value)) {
    Tree::Fields others = std::get<Tree::Fields>(now.value);
    for (const auto& [name, field] : *fields) expect_all_of(field, others[name], name);
  } else if (const auto* items = std::get_if<Tree::List>(&old.value)) {
    const auto& others = std::get<Tree::List>(now.value);
    for (std::size_t i = 0; i < items->size(); ++i) expect_all_of((*items)[i], others.at(i), std::to_string(i));
  } else {
    EXPECT_TRUE(old == now);
  }
}

TEST_P(Fixtures, EveryValueOfACheckpointIsTakenUp) {
  for (const char* name : {"old/bake/checkpoint.upw", "old/steered.upw"}) {
    save_checkpoint(load_checkpoint(folder / name, on_cpu), folder / "again.upw");
    expect_all_of(state_in(name), state_in("again.upw"), name);
  }
}

TEST_P(Fixtures, ABakeOpensAndItsCheckpointHoldsItsLastFrame) {
  const BakeReader reader(folder / "old/bake");
  ASSERT_EQ(reader.frames(), 3);
  const Frame last = reader.read(2, {.particles = true});
  const World world = load_checkpoint(folder / "old/bake/checkpoint.upw", on_cpu);
  EXPECT_EQ(world.time(), reader.stats().back().time);
  EXPECT_EQ(world.particles().ids, last.particles.ids);
  EXPECT_EQ(world.particles().velocities, last.particles.velocities);
  EXPECT_EQ(world.stats().solids.at(1).position, last.solids.at(1).position);
}

TEST_P(Fixtures, ABakeIsResumed) {
  const std::vector<std::string> rows = folder.lines("old/bake/frames.csv");
  const BakeResult result = bake(read_scene_file(folder / "old/bake/scene.toml", {"time.duration=0.2"}),
                                 {folder / "old/bake", EarlierBake::resume, on_cpu});
  EXPECT_EQ(result.kept_frames, 3);
  EXPECT_EQ(BakeReader(folder / "old/bake").frames(), 4);
  EXPECT_THAT(folder.lines("old/bake/frames.csv"), testing::IsSupersetOf(rows));
}

TEST_P(Fixtures, ASteeredWorldDoesWhatWasAskedOfIt) {
  World world = load_checkpoint(folder / "old/steered.upw", on_cpu);
  const FrameStats before = world.stats();
  const FrameStats after = world.advance(0.03);
  EXPECT_NEAR(after.emitted - before.emitted, 0.2 * 0.2 * 0.2, 1e-9);
  EXPECT_GT(after.drained - before.drained, 0.2 * before.volume);
  EXPECT_NEAR(world.solid_state(world.find_solid("paddle").value_or(SolidId{99})).position.x, 0.05, 1e-12);
  EXPECT_FALSE(world.find_solid("wedge"));
  world.reset();
  EXPECT_TRUE(world.find_solid("wedge"));
}

}  // namespace
}  // namespace upwell::test
