#include <gmock/gmock.h>

#include "support/busy_scene.hpp"
#include "support/same_bakes.hpp"
#include "upwell/checkpoint.hpp"

namespace upwell::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

class ResumeCommand : public testing::Test {
 protected:
  ResumeCommand() { folder.write("busy.toml", busy_scene); }

  /// With `run` as a command.
  Outcome shell(const std::string& script) const {
    return folder.shell("run='upwell run busy.toml --backend cpu --quiet --set time.duration=1'\n" + script);
  }

  Folder folder;
};

TEST_F(ResumeCommand, AfterKillsAtManyMomentsGivesTheSameBytes) {
  // Each run is killed a little later after its first new checkpoint than the one before.
  const Outcome outcome = shell(R"sh(
    $run --out whole
    for turn in 0 1 2 3 4 5 6 7 8 9; do
      touch started
      $run --out bake --resume --set output.checkpoint_every=1 &
      while kill -0 $! && [ -z "$(find . -name checkpoint.upw -newer started)" ]; do sleep 0.001; done
      sleep 0.0$turn; kill -KILL $!; wait $!
      [ -f bake/checkpoint.upw ] || echo absent
    done 2>/dev/null
    $run --out bake --resume)sh");
  EXPECT_THAT(outcome, FieldsAre(0, "", ""));
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
}

TEST_F(ResumeCommand, SigtermWritesACheckpointAndTheFolderIsEnoughToGoOn) {
  EXPECT_THAT(shell(R"(
    $run --out whole
    $run --out bake --set time.duration=1000 &
    while kill -0 $! && [ ! -f bake/surface/0001.ply ]; do sleep 0.002; done
    kill -TERM $!; wait $!)"),
              FieldsAre(130, "", HasSubstr("--resume")));
  EXPECT_THAT(
      folder.shell("mv bake moved; rm busy.toml; upwell run moved --resume --backend cpu --set time.duration=1"),
      FieldsAre(0, "", HasSubstr("that were there")));
  EXPECT_THAT(differing_files(folder, "moved", "whole"), ElementsAre());
}

TEST_F(ResumeCommand, ABakeThatWasHungUpOnIsNotMovedAwayInSilence) {
  EXPECT_EQ(shell(R"(
    env --default-signal=HUP $run --set time.duration=1000 &
    while kill -0 $! && [ ! -f out/busy/surface/0001.ply ]; do sleep 0.002; done
    kill -HUP $!; wait $!)")
                .status,
            130);
  EXPECT_THAT(shell("$run --set time.duration=0"),
              FieldsAre(0, "", HasSubstr("`upwell run out/busy.previous --resume`")));
  EXPECT_THAT(folder.shell("upwell run out/busy.previous --resume --backend cpu --set time.duration=1"),
              FieldsAre(0, "", HasSubstr("that were there")));
  EXPECT_THAT(shell("$run --set time.duration=0"), FieldsAre(0, "", ""));
}

TEST_F(ResumeCommand, ABakeIsNamedByItsFolderOrItsScene) {
  EXPECT_THAT(folder.shell("upwell run busy.toml --backend cpu --set time.duration=0 --out bake --resume"),
              FieldsAre(0, "", HasSubstr("starts at frame 0")));
  for (const std::string bake : {"bake", "bake/", "bake/scene.toml", "bake --out bake"}) {
    EXPECT_THAT(folder.shell("upwell run --backend cpu --resume " + bake),
                FieldsAre(0, "", "The bake in bake is finished, with 1 frame\n"))
        << bake;
  }
  EXPECT_THAT(folder.shell("upwell run bake"),
              FieldsAre(2, "", HasSubstr("bake is a bake; go on with it by adding --resume")));
}

TEST_F(ResumeCommand, AFullDiskLosesNoFrameAndNoCheckpoint) {
  ASSERT_EQ(shell("$run --out whole && $run --out bake --set time.duration=0.2").status, 0);
  const std::string checkpoint = folder.read("bake/checkpoint.upw");
  // A limit on the size of files stands in for it. Frames are under it, and checkpoints over.
  const std::string blocks = std::to_string(checkpoint.size() * 3 / 4 / 512);
  EXPECT_THAT(shell("ulimit -f " + blocks + "; $run --out bake --resume --set output.checkpoint_every=5"),
              FieldsAre(1, "", HasSubstr("cannot write bake/checkpoint.upw: File too large")));
  EXPECT_TRUE(folder.read("bake/checkpoint.upw") == checkpoint);
  EXPECT_EQ(folder.list("bake/surface").size(), 6);
  EXPECT_THAT(folder.list("bake"), testing::Each(testing::Not(HasSubstr(".part"))));
  EXPECT_THAT(shell("$run --out bake --resume"), FieldsAre(0, "", ""));
  EXPECT_THAT(differing_files(folder, "bake", "whole"), ElementsAre());
}

TEST_F(ResumeCommand, ByDefaultGoesOnInTheScenesFolderAndExcludesOverwrite) {
  EXPECT_EQ(shell("$run --set time.duration=0.1 && $run --resume --set time.duration=0.2 && ls out").out, "busy\n");
  EXPECT_EQ(folder.list("out/busy/surface").size(), 4);
  EXPECT_THAT(shell("$run --resume --overwrite"), FieldsAre(2, "", HasSubstr("excludes")));
  EXPECT_THAT(shell("$run --resume --set time.cfl=2"), FieldsAre(2, "", HasSubstr("time.cfl: is 2, but was 1")));
}

}  // namespace
}  // namespace upwell::test
