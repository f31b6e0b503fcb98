#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "support/backends.hpp"
#include "support/busy_scene.hpp"
#include "support/cube_files.hpp"
#include "support/same_bakes.hpp"
#include "upwell/checkpoint.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Resume : public testing::Test {
 protected:
  BakeResult run(const std::string& name, const Overrides& overrides = {}, BakeOptions options = {}) {
    options.folder = folder / name;
    options.earlier = EarlierBake::resume;
    options.world.backend = backend;
    options.on_warning = [this](const std::string& text) { warnings.push_back(text); };
    warnings.clear();
    stop = {};
    return bake(parse_scene_file(scene, folder / "s.toml", overrides), options, stop.get_token());
  }

  /// Ends as a kill would, with this frame simulated and no checkpoint for the way out.
  void run_until(int last, const Overrides& overrides) {
    const auto end = [last](int frame, const FrameStats& /*stats*/) {
      if (frame == last) throw std::runtime_error("killed");
    };
    EXPECT_THAT([&] { run("bake", overrides, {.on_frame = end}); }, ThrowsMessage<std::runtime_error>("killed"));
  }

  auto refusal(const Overrides& overrides) {
    return [this, overrides] { run("bake", overrides); };
  }

  void damage(const std::string& name) const {
    std::string bytes = folder.read(name);
    bytes[bytes.size() / 2] ^= 0x10;
    fs::remove(folder / name);
    folder.write(name, bytes);
  }

  Folder folder;
  std::string scene = small_scene;
  BackendKind backend = BackendKind::cpu;
  std::stop_source stop;
  std::vector<std::string> warnings;
};

class Resuming : public Resume, public testing::WithParamInterface<BackendKind> {};
UPWELL_ON_EVERY_BACKEND(Resuming);

TEST_P(Resuming, AfterAStopAtAnySubstepGivesTheSameBytes) {
  backend = GetParam();
  scene = busy_scene;
  // A capped solve is shown to `on_solve`, so with these every substep is.
  const Overrides capped{"solver.max_iterations=2", "time.duration=0.2"};
  const BakeResult whole = run("whole", capped, {.audit = true});
  ASSERT_GT(whole.profile.substeps, 2 * whole.frames);
  int solves = 0;
  const auto stop_soon = [&](const SolveSnapshot& /*solve*/) {
    if (++solves % 2 == 0) stop.request_stop();
  };
  int runs = 1;
  while (run("bake", capped, {.world = {.on_solve = stop_soon}, .audit = true}).interrupted) ++runs;
  EXPECT_GE(runs, whole.profile.substeps / 2);
  EXPECT_EQ(differing_files(folder, "bake", "whole"), std::vector<std::string>());
  const auto report = nlohmann::json::parse(folder.read("bake/report.json"));
  EXPECT_EQ(report["substeps"], whole.profile.substeps);
  EXPECT_EQ(report["audited_solves"], whole.audited_solves);
  EXPECT_EQ(report["warnings"], nlohmann::json::parse(folder.read("whole/report.json"))["warnings"]);
}

TEST_F(Resume, GoesBackToTheLastCheckpointAndDoublesNoRow) {
  scene = busy_scene;
  run("whole");
  run_until(5, {"output.checkpoint_every=3"});
  EXPECT_EQ(run("bake").kept_frames, 4);
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
  EXPECT_EQ(load_checkpoint(folder / "bake/checkpoint.upw", on_cpu).stats().time, 0.4);
}

TEST_F(Resume, WithoutACheckpointStartsAtFrame0) {
  run("whole");
  run_until(2, {});
  ASSERT_FALSE(fs::exists(folder / "bake/checkpoint.upw"));
  EXPECT_THAT(refusal({"time.cfl=1"}), ThrowsMessage<InputError>(HasSubstr("time.cfl: is 1, but was 2")));
  EXPECT_EQ(run("bake").kept_frames, 0);
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
}

TEST_F(Resume, AFinishedBakeStaysAsItIsOrGetsLonger) {
  run("whole", {"time.duration=0.2"});
  run("bake");
  EXPECT_EQ(run("bake").kept_frames, 4);
  EXPECT_EQ(run("bake", {"time.duration=0.2"}).kept_frames, 4);
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
  EXPECT_THAT(refusal({}), ThrowsMessage<InputError>(AllOf(HasSubstr("time.duration"), HasSubstr("frame 6 already"))));
}

TEST_F(Resume, AFinishedBakeKeepsItsSceneAndReport) {
  run("bake");
  const std::string before = folder.read("bake/scene.toml") + folder.read("bake/report.json");
  run("bake", {"surface.detail=2"}, {.world = {.threads = 1}});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("other [surface] settings were used for frames 0 to 3")));
  EXPECT_EQ(folder.read("bake/scene.toml") + folder.read("bake/report.json"), before);

  // As if it was killed just after its last checkpoint.
  fs::remove(folder / "bake/report.json");
  EXPECT_EQ(run("bake").kept_frames, 4);
  EXPECT_EQ(nlohmann::json::parse(folder.read("bake/report.json"))["status"], "done");
}

TEST_F(Resume, AFinishedBakeWithoutCheckpointsIsNotStartedAgain) {
  run("bake");
  fs::remove(folder / "bake/checkpoint.upw");
  EXPECT_THAT(refusal({"time.duration=0.2"}),
              ThrowsMessage<InputError>(HasSubstr("is finished and has no checkpoint")));
  EXPECT_EQ(folder.list("bake/surface").size(), 4);
}

TEST_F(Resume, TheListOfFilesMayHaveBeenSavedOnWindows) {
  run("bake");
  folder.write("bake/upwell-files.txt",
               "\xEF\xBB\xBF" + std::regex_replace(folder.read("bake/upwell-files.txt"), std::regex("\n"), "\r\n"));
  EXPECT_EQ(run("bake", {"time.duration=0.2"}).kept_frames, 4);
}

TEST_F(Resume, TakesOtherOutputAndLooksAndLeavesNothingOfTheLostFrames) {
  run_until(6, {"time.duration=1", "output.checkpoint_every=100"});
  run("bake", {"output={surface=false,particles=true}", "surface.detail=2", "camera.fov=40", "render.style=blobs",
               "material.refractive_index=1.5"});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("lack \"particles/0000.ply\""),
                                    HasSubstr("from frame 1 on, output.surface is off")));
  EXPECT_THAT(folder.list("bake/surface"), ElementsAre("0000.ply"));
  EXPECT_THAT(folder.list("bake/particles"), ElementsAre("0001.ply", "0002.ply", "0003.ply"));
  EXPECT_EQ(read_scene_file(folder / "bake/scene.toml").scene().surface.detail, 2);
}

TEST_F(Resume, RefusesOtherPhysicsByItsKeyAndChangesNothing) {
  scene = busy_scene;
  run("bake", {"time.duration=0"});
  const std::string before = folder.read("bake/scene.toml");
  const std::map<std::string, std::string> changes{
      {"solver.method=flip", R"(solver.method: is "flip", but was "apic")"},
      {"domain.gravity=[0,-5,0]", "domain.gravity: is [0, -5, 0], but was left out"},
      {"domain.open=[]", "domain.open: there are 0, but there were 1"},
      {"time.fps=30", "time.fps: is 30, but was 15"},
      {"material.density=900", "material.density"},
      {"liquid[0].velocity=[1,0,0]", "liquid[0].velocity"},
      {"solid.cork.sphere.radius=0.1", "solid[1].sphere.radius: is 0.1, but was 0.09"},
      {"solid.flap.hinge.axis=[0,1,0]", "solid[3].hinge.axis"},
      {"solid.paddle.motion[1].time=2", "solid[0].motion: has other keys"},
      {"spring[0].damping=1", "spring[0].damping"},
      {"inlet.tap.stop=1", "inlet[0].stop"},
      {"drain[0].position=[0,0.1,0]", "drain[0].position"},
      {"force_field[0].vortex.strength=2", "force_field[0].vortex.strength"},
      {"probe[0].kind=speed", "probe[0].kind"}};
  for (const auto& [change, words] : changes)
    EXPECT_THAT(refusal({change}), ThrowsMessage<InputError>(HasSubstr(words)));
  EXPECT_EQ(folder.read("bake/scene.toml"), before);
}

TEST_F(Resume, RefusesAChangedInputFileByItsName) {
  const std::string cube = cube_files()["cube.obj"];
  folder.write("cube.obj", cube);
  scene += "[[solid]]\nscale = 0.2\nmesh = 'cube.obj'\n";
  run("bake");
  folder.write("cube.obj", cube + "v 0 0 2\nf 1 2 -1\n");
  EXPECT_THAT(refusal({}), ThrowsMessage<InputError>(HasSubstr("cube.obj differs from the bake's copy")));
  folder.write("bake/inputs/cube.obj", folder.read("cube.obj"));
  EXPECT_THAT(refusal({}), ThrowsMessage<InputError>(HasSubstr("s.toml:14: solid[0].mesh: has other triangles")));
}

TEST_F(Resume, TablesThatWereSavedAgainOrLostComeBack) {
  run("whole", {"time.duration=0.2"});
  run("bake");
  folder.write("bake/frames.csv",
               "\xEF\xBB\xBF"
               "frame;time\r\n0;0,0\r\n");
  fs::remove(folder / "bake/loads.csv");
  run("bake", {"time.duration=0.2"});
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
}

TEST_F(Resume, NamesADamagedCheckpointAndUsesTheOneBefore) {
  run("whole");
  run("bake", {"output.checkpoint_every=1"});
  damage("bake/checkpoint.upw");
  run_until(3, {});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr((fs::path("bake") / "checkpoint.upw is damaged").string())));
  EXPECT_EQ(run("bake").kept_frames, 3);
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
  EXPECT_EQ(load_checkpoint(folder / "bake/checkpoint.previous.upw", on_cpu).time(), 2.0 / 30);

  damage("bake/checkpoint.upw");
  damage("bake/checkpoint.previous.upw");
  EXPECT_THAT(refusal({}), ThrowsMessage<InputError>(AllOf(HasSubstr("checkpoint.upw is damaged"),
                                                           HasSubstr("checkpoint.previous.upw is damaged"))));
  EXPECT_EQ(folder.list("bake/surface").size(), 4);
}

TEST_F(Resume, IsRefusedWhileTheBakeRuns) {
  int refused = 0;
  const auto run_again = [&](int /*frame*/, const FrameStats& /*stats*/) {
    EXPECT_THAT(
        [&] {
          bake(parse_scene_file(scene), {folder / "bake", EarlierBake::resume});
        },
        ThrowsMessage<InputError>(HasSubstr("another run")));
    ++refused;
  };
  run("bake", {"output.checkpoint_every=1"}, {.on_frame = run_again});
  run("bake", {"time.duration=0.2"}, {.on_frame = run_again});
  EXPECT_EQ(refused, 7);
}

TEST_F(Resume, OnVulkanAfterTheCpuSaysSo) {
  run("bake");
  backend = BackendKind::vulkan;
  EXPECT_EQ(run("bake", {"time.duration=0.2"}).frames, 7);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("from frame 4 on")));
}

}  // namespace
}  // namespace upwell::test
