#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/cube_files.hpp"
#include "support/folder.hpp"
#include "support/measures.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Bake : public testing::Test {
 protected:
  BakeResult run(const std::string& more = "", const Overrides& overrides = {},
                 EarlierBake earlier = EarlierBake::refuse) const {
    return bake(parse_scene_file(small_scene + more, folder / "s.toml", overrides),
                {.folder = folder / "bake", .earlier = earlier});
  }
  nlohmann::json report() const { return nlohmann::json::parse(folder.read("bake/report.json")); }

  Folder folder;
};

TEST_F(Bake, HoldsItsFilesAndNothingElse) {
  EXPECT_EQ(run("", {"output.particles=true", "time.fps=10"}).frames, 2);
  EXPECT_THAT(folder.list("bake"),
              ElementsAre("bodies.csv", "checkpoint.upw", "frames.csv", "loads.csv", "particles/0000.ply",
                          "particles/0001.ply", "poses.csv", "probes.csv", "report.json", "scene.toml",
                          "surface/0000.ply", "surface/0001.ply", "upwell-files.txt"));
  EXPECT_EQ(report()["status"], "done");
  EXPECT_EQ(report()["particle_steps"], report()["substeps"].get<int>() * 1024);
  EXPECT_EQ(folder.lines("bake/probes.csv").size(), report()["substeps"].get<int>() + 1);
  EXPECT_THAT(folder.lines("bake/frames.csv"), ElementsAre(StartsWith("frame,time,substeps,particles,volume,"),
                                                           StartsWith("0,0,0,1024,0.25,"), StartsWith("1,0.1,")));
}

TEST_F(Bake, ItsMeshesAndParticlesAreTheWorlds) {
  run("", {"output.particles=true"});
  World world(parse_scene_file(small_scene).scene());
  world.advance();
  EXPECT_EQ(load_mesh(folder / "bake/surface/0001.ply").data().vertices, world.surface().positions);
  EXPECT_EQ(load_mesh(folder / "bake/surface/0001.ply").data().triangles, world.surface().triangles);

  struct {
    Float3 position;
    Float3 velocity;
    std::uint32_t id;
  } last{};
  const std::string bytes = folder.read("bake/particles/0001.ply");
  std::memcpy(&last, &bytes[bytes.size() - sizeof last], sizeof last);
  const Particles particles = world.particles();
  EXPECT_EQ(std::tie(last.position, last.velocity, last.id),
            std::tie(particles.positions.back(), particles.velocities.back(), particles.ids.back()));
}

TEST_F(Bake, CanBeMovedAndRunAgainWithoutItsSources) {
  for (const auto& [name, bytes] : cube_files()) folder.write("a/" + name, bytes);
  folder.write("b/cube.obj", cube_files()["cube.obj"] + "# another\n");
  std::string solids;
  for (const char* mesh : {"a/cube.obj", "b/cube.obj", "a/cube.gltf"})
    solids += "[[solid]]\nscale = 0.2\nmesh = '" + std::string(mesh) + "'\n";
  run(solids, {"solver.method=flip"});
  EXPECT_THAT(folder.list("bake/inputs"), ElementsAre("2/cube.obj", "cube.gltf", "cube.obj", "data/cube.bin"));
  ASSERT_EQ(folder.shell("rm -r a b && mv bake moved").status, 0);
  bake(read_scene_file(folder / "moved/scene.toml"), {.folder = folder / "again"});
  EXPECT_EQ(folder.read("again/surface/0003.ply"), folder.read("moved/surface/0003.ply"));
}

TEST_F(Bake, ProbeNamesStayTextInASpreadsheet) {
  run("[[probe]]\nname = '=1+1'\nposition = [0.1, 0, 0.1]\n[[probe]]\nname = 'a,\"b\"'\nposition = [0.9, 0, 0.9]");
  EXPECT_EQ(folder.lines("bake/probes.csv")[0], R"(time,'=1+1,"a,""b""")");
}

TEST_F(Bake, ReplacesOnlyItsOwnFiles) {
  run();
  folder.write("bake/surface/notes.txt", "mine");
  EXPECT_THAT([&] { run(); }, testing::ThrowsMessage<InputError>(HasSubstr("--overwrite")));
  run("", {"time.duration=0"}, EarlierBake::overwrite);
  EXPECT_THAT(folder.list("bake/surface"), ElementsAre("0000.ply", "notes.txt"));
  folder.write("bake/surface/0002.ply", "mine too");
  EXPECT_THAT([&] { run("", {}, EarlierBake::overwrite); },
              testing::ThrowsMessage<InputError>(HasSubstr("in the way")));
  EXPECT_EQ(folder.read("bake/surface/0002.ply"), "mine too");
}

TEST_F(Bake, RefusesASecondRunIntoItsFolder) {
  const auto run_again = [this](int /*frame*/, const FrameStats& /*stats*/) {
    EXPECT_THAT([&] { run("", {}, EarlierBake::overwrite); },
                testing::ThrowsMessage<InputError>(HasSubstr("another run")));
  };
  const BakeResult result = bake(parse_scene_file(small_scene), {.folder = folder / "bake", .on_frame = run_again});
  EXPECT_EQ(folder.lines("bake/frames.csv").size(), result.frames + 1);
}

TEST_F(Bake, ReportsCappedSolves) {
  const BakeResult result = run("", {"solver.max_iterations=1", "domain.resolution=16"});
  EXPECT_EQ(report()["capped_solves"], result.profile.substeps);
  EXPECT_THAT(report()["warnings"].dump(), HasSubstr("capped"));
}

TEST_F(Bake, AStopLeavesWholeFrames) {
  const std::stop_source stop;
  const auto stop_at_one = [&stop](int frame, const FrameStats& /*stats*/) {
    if (frame == 1) stop.request_stop();
  };
  const BakeResult result =
      bake(parse_scene_file(small_scene), {.folder = folder / "bake", .on_frame = stop_at_one}, stop.get_token());
  EXPECT_TRUE(result.interrupted);
  EXPECT_THAT(folder.list("bake/surface"), ElementsAre("0000.ply", "0001.ply"));
  EXPECT_EQ(folder.lines("bake/frames.csv").size(), 3);
  EXPECT_EQ(report()["status"], "interrupted");
}

}  // namespace
}  // namespace upwell::test
