#define XXH_INLINE_ALL
#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <xxhash.h>

#include <cstring>

#include "io/checkpoint/contents.hpp"
#include "support/backends.hpp"
#include "support/busy_scene.hpp"
#include "support/scenes.hpp"
#include "upwell/checkpoint.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using io::Bytes;
using testing::HasSubstr;
using testing::StartsWith;

/// Empty if it loads.
std::string refusal_to_load(std::span<const std::byte> bytes) try {
  load_checkpoint(bytes, {.backend = BackendKind::cpu, .threads = 1});
  return "";
} catch (const InputError& error) {
  return error.what();
}

bool is_called_damaged(std::span<const std::byte> bytes) {
  return refusal_to_load(bytes).starts_with("the checkpoint is damaged: ");
}

Bytes saved_after_a_frame(Scene scene) {
  World world(std::move(scene), on_cpu);
  world.advance();
  return save_checkpoint(world);
}

Bytes tiny_checkpoint() {
  return saved_after_a_frame(SceneBuilder({1, 1, 1}).resolution(4).liquid(Box{{0, 0, 0}, {0.25, 0.25, 0.25}}).build());
}

/// With the right checksums, as from a faulty writer.
Bytes rewritten(const Bytes& bytes, const std::function<void(io::Content&)>& change) {
  io::RecordReader reader(io::source_of(bytes));
  Bytes result;
  io::RecordWriter writer([&result](auto more) { result.insert(result.end(), more.begin(), more.end()); }, 1);
  while (!reader.at_end()) {
    io::Content content = io::decode(reader.next());
    change(content);
    writer.add([content] { return io::encode(content); });
  }
  writer.finish();
  return result;
}

TEST(DamagedCheckpoints, EveryTruncationAndEveryChangedByteOfATinyOneIsRefused) {
  Bytes bytes = tiny_checkpoint();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ASSERT_TRUE(is_called_damaged(std::span(bytes).first(i))) << "cut to " << i;
    bytes[i] ^= std::byte{1} << i % 8;
    ASSERT_TRUE(is_called_damaged(bytes)) << "changed at " << i;
    bytes[i] ^= std::byte{1} << i % 8;
  }
  EXPECT_EQ(refusal_to_load(bytes), "");
  bytes.emplace_back();
  EXPECT_TRUE(is_called_damaged(bytes));
}

TEST(DamagedCheckpoints, AnyTruncationOrChangedByteOfABusyOneIsRefused) {
  const Bytes sound = saved_after_a_frame(parse_scene_file(busy_scene).scene());
  EXPECT_TRUE(rc::check([&sound] {
    const auto place = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, sound.size()));
    RC_ASSERT(is_called_damaged(std::span(sound).first(place)));
    Bytes bytes = sound;
    bytes[place] ^= std::byte(*rc::gen::inRange(1, 256));
    RC_ASSERT(is_called_damaged(bytes));
  }));
}

TEST(DamagedCheckpoints, ANewerFormatIsRefusedByItsVersion) {
  Bytes bytes = tiny_checkpoint();
  bytes[12] = std::byte{9};
  const std::uint64_t checksum = XXH3_64bits(bytes.data(), 16);
  std::memcpy(&bytes[16], &checksum, sizeof checksum);
  EXPECT_THAT(refusal_to_load(bytes), StartsWith("cannot load the checkpoint: it has format version 9,"));
}

TEST(DamagedCheckpoints, NonsenseUnderRightChecksumsIsRefusedToo) {
  const Bytes sound = tiny_checkpoint();
  const auto with_liquid = [&sound](const std::function<void(SavedLiquid&)>& change) {
    return refusal_to_load(rewritten(sound, [&](io::Content& content) {
      if (auto* piece = std::get_if<SavedLiquid>(&content)) change(*piece);
    }));
  };
  EXPECT_EQ(with_liquid([](SavedLiquid&) {}), "");
  EXPECT_THAT(with_liquid([](SavedLiquid& piece) { piece.particles.pop_back(); }), HasSubstr("missing"));
  EXPECT_THAT(with_liquid([](SavedLiquid& piece) { piece.particles[0].block.x = 1; }), HasSubstr("out of its place"));
  EXPECT_THAT(with_liquid([](SavedLiquid& piece) { piece.particles[0].particle.position.y = NAN; }),
              HasSubstr("out of its place"));
  const auto spoil_state = [](io::Content& content) {
    if (auto* tree = std::get_if<Tree>(&content))
      std::get<Tree::Fields>(std::get<Tree::Fields>(tree->value)["world"].value)["roster"] = {1.0};
  };
  EXPECT_THAT(refusal_to_load(rewritten(sound, spoil_state)), HasSubstr("\"world.roster\" makes no sense"));
}

}  // namespace
}  // namespace upwell::test
