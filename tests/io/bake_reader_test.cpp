#include <gmock/gmock.h>

#include "support/backends.hpp"
#include "support/folder.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

auto says(const char* text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); }

class ReadingABake : public testing::Test {
 protected:
  ReadingABake() { bake(file, {.folder = folder / "bake", .world = on_cpu}); }

  Folder folder;
  /// The body has no name, so bodies.csv lacks it.
  SceneFile file =
      parse_scene_file(small_scene + "[[solid]]\nsphere = { center = [0.8, 0.7, 0.5], radius = 0.15 }\ndensity = 500\n",
                       "scene", {"output.particles=true"});
};

TEST_F(ReadingABake, GivesBackWhatWasSimulated) {
  World world(file.scene(), on_cpu);
  world.advance();
  const FrameStats stats = world.advance();
  const BakeReader reader(folder / "bake");
  const Frame frame = reader.read(2, {.particles = true});
  EXPECT_EQ(reader.frames(), 4);
  EXPECT_EQ(reader.stats()[2].volume, stats.volume);
  EXPECT_EQ(frame.surface.normals, world.surface().normals);
  EXPECT_EQ(frame.surface.triangles, world.surface().triangles);
  EXPECT_EQ(frame.particles.velocities, world.particles().velocities);
  EXPECT_EQ(frame.solids[0].position, stats.solids[0].position);
  EXPECT_LT(frame.solids[0].position.y, -0.01);
}

TEST_F(ReadingABake, TablesThatASpreadsheetSavedAgainReadTheSame) {
  const Vec3 position = BakeReader(folder / "bake").read(3).solids[0].position;
  for (const char* name : {"bake/frames.csv", "bake/poses.csv"}) {
    std::string text = "\xEF\xBB\xBF";
    for (std::string line : folder.lines(name)) {
      std::ranges::replace(line, ',', ';');
      std::ranges::replace(line, '.', ',');
      text += line + "\r\n";
    }
    folder.write(name, text);
  }
  EXPECT_EQ(BakeReader(folder / "bake").read(3).solids[0].position, position);
}

TEST_F(ReadingABake, DamageIsNamed) {
  const BakeReader reader(folder / "bake");
  const std::string mesh = folder.read("bake/surface/0001.ply");
  for (const std::string& bytes :
       {mesh.substr(0, mesh.size() - 1), mesh.substr(0, 30), std::string(), mesh.substr(0, mesh.size() - 1) + "\x7F"}) {
    folder.write("bake/surface/0001.ply", bytes);
    EXPECT_THAT([&] { reader.read(1); }, says("0001.ply is damaged"));
  }
  EXPECT_THAT([&] { reader.read(4); }, says("frames 0 to 3"));
  folder.write("bake/poses.csv", folder.lines("bake/poses.csv")[0] + "\n");
  EXPECT_THAT([&] { BakeReader(folder / "bake").read(2); }, says("poses.csv is damaged"));
  EXPECT_THAT([&] { BakeReader(folder / "bake/surface"); }, says("is no bake"));
}

TEST_F(ReadingABake, PartsGoByTheFilesThatAreThere) {
  folder.write("bake/scene.toml", read_scene_file(folder / "bake/scene.toml", {"output.particles=false"}).text());
  for (const char* name : {"bake/surface/0000.ply", "bake/surface/0001.ply"}) std::filesystem::remove(folder / name);
  const BakeReader reader(folder / "bake");
  const FrameParts both{.particles = true};
  EXPECT_TRUE(reader.scene().output.particles);
  EXPECT_TRUE(reader.has(2, both));
  EXPECT_TRUE(reader.has(1, {.surface = false, .particles = true}));
  EXPECT_FALSE(reader.has(1, both));
  EXPECT_FALSE(reader.has(4, {.surface = false}));
  EXPECT_NO_THROW(reader.require(both));
  EXPECT_THAT([&] { reader.read(1); }, says("no surface for frame 1, only for frames 2 to 3"));
  EXPECT_THAT([&] { reader.require(0, 3, both); }, says("no surface for frames 0 to 1"));
  std::filesystem::remove_all(folder / "bake/surface");
  EXPECT_THAT([&] { BakeReader(folder / "bake").require({}); }, says("has no surface; make it from the particles"));
}

TEST_F(ReadingABake, ARowThatIsStillBeingWrittenIsNoFrame) {
  const std::string table = folder.read("bake/frames.csv");
  folder.write("bake/frames.csv", table + "4,0.133,2");
  EXPECT_EQ(BakeReader(folder / "bake").frames(), 4);
  folder.write("bake/frames.csv", table.substr(0, table.size() - 1));
  EXPECT_EQ(BakeReader(folder / "bake").frames(), 4);
}

TEST_F(ReadingABake, OnlyItsLookCanBeOverridden) {
  EXPECT_EQ(BakeReader(folder / "bake", {"solid[0].look=glass", "camera.fov=50"}).scene().camera.fov, 50);
  EXPECT_THAT([&] { BakeReader(folder / "bake", {"domain.resolution=9"}); }, says("already simulated"));
}

TEST(BakeOfASea, ReadsBackAndAnOpenQuoteInItsTableIsNamed) {
  const Folder folder;
  const std::string scene(R"(domain = { size = [4000, 4000, 4000], resolution = 4 }
                                                 time = { duration = 0.1, fps = 10 }
                                                 liquid = [{ box = { min = [0, 0, 0], max = [4000, 2000, 4000] } }])");
  bake(parse_scene_file(scene, "sea"), {.folder = folder / "bake", .world = on_cpu});
  EXPECT_EQ(BakeReader(folder / "bake").stats().back().volume, 3.2e10);
  folder.write("bake/frames.csv", folder.read("bake/frames.csv") + '"' + std::string(std::size_t{20} << 20, '\n'));
  EXPECT_THAT([&] { BakeReader(folder / "bake"); }, says("not closed"));
}

}  // namespace
}  // namespace upwell::test
