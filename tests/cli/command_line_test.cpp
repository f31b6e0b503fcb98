#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class CommandLine : public testing::Test {
 protected:
  CommandLine() { folder.write("small.toml", small_scene); }

  /// Each row of frames.csv has its mesh, and each mesh can be read.
  void expect_only_whole_files() const {
    const std::vector<std::string> meshes = folder.list("out/small/surface");
    EXPECT_EQ(meshes.size() + 1, folder.lines("out/small/frames.csv").size());
    for (const std::string& name : meshes) EXPECT_NO_THROW(load_mesh(folder / "out/small/surface" / name)) << name;
    EXPECT_THAT(folder.list("out"), Not(testing::Contains(testing::EndsWith(".part"))));
  }

  Folder folder;
};

TEST_F(CommandLine, RunShowsPlainLinesWithoutATerminal) {
  EXPECT_THAT(folder.shell("upwell run small.toml --backend cpu --threads 1"),
              FieldsAre(0, "",
                        AllOf(HasSubstr("frame 3/3, "), HasSubstr(" left\n"), HasSubstr("Baked 4 frames to out/small"),
                              Not(HasSubstr("\r")))));
  expect_only_whole_files();
}

TEST_F(CommandLine, RunningAgainKeepsThePreviousBakeUnlessTheFolderWasNamed) {
  EXPECT_THAT(folder.shell("upwell run small.toml --quiet && upwell run --set time.duration=0 small.toml --quiet"),
              FieldsAre(0, "", ""));
  EXPECT_EQ(folder.list("out/small/surface").size(), 1);
  EXPECT_EQ(folder.list("out/small.previous/surface").size(), 4);
  EXPECT_THAT(folder.shell("upwell run small.toml --out out/small"), FieldsAre(2, "", HasSubstr("--overwrite")));
  EXPECT_EQ(folder.shell("upwell run small.toml --out out/small --overwrite").status, 0);
}

TEST_F(CommandLine, APrintedExampleRunsAsItIs) {
  EXPECT_THAT(folder.shell("upwell examples").out, StartsWith("dam_break "));
  EXPECT_THAT(folder.shell("upwell examples dam_break > mine.toml && upwell check mine.toml"),
              FieldsAre(0, AllOf(HasSubstr("120 x 70 x 50"), HasSubstr("solid.rock")), ""));
  EXPECT_EQ(folder.shell("upwell run --set domain.resolution=16 --set time.duration=0.1").status, 0);
  EXPECT_EQ(folder.list("out/dam_break/surface").size(), 4);
}

TEST_F(CommandLine, ListsTheCpu) { EXPECT_THAT(folder.shell("upwell devices"), FieldsAre(0, StartsWith("cpu "), "")); }

TEST_F(CommandLine, BadInputHasStatus2AndWritesNothing) {
  for (const std::string arguments :
       {"", "bake", "run --fast", "run gone.toml", "run damn_break", "run --backend abacus", "examples x",
        "run small.toml --set time.fps=0", "run small.toml --threads -1", "check --set domain.cell=1e-5"}) {
    EXPECT_THAT(folder.shell("upwell " + arguments), FieldsAre(2, "", Not(""))) << arguments;
  }
  EXPECT_THAT(folder.list(""), testing::ElementsAre("small.toml"));
}

TEST_F(CommandLine, CtrlCEndsWithStatus130AndWholeFiles) {
  const Outcome outcome = folder.shell(R"(
    upwell run small.toml --set time.duration=10000 &
    while kill -0 $! && [ ! -f out/small/surface/0002.ply ]; do sleep 0.02; done
    kill -INT $!
    wait $!)");
  EXPECT_THAT(outcome, FieldsAre(130, "", HasSubstr("Interrupted")));
  expect_only_whole_files();
}

TEST_F(CommandLine, AFullDiskEndsWithStatus1AndWholeFiles) {
  // A limit of 4 kB on any file stands in for it.
  EXPECT_THAT(folder.shell("ulimit -f 8; upwell run small.toml"),
              FieldsAre(1, "", HasSubstr("cannot write out/small/surface/0000.ply")));
  expect_only_whole_files();
  EXPECT_THAT(folder.read("out/small/report.json"), HasSubstr("\"failed\""));
}

TEST_F(CommandLine, AStateThatBlowsUpEndsWithStatus1AndWholeFiles) {
  EXPECT_THAT(folder.shell("upwell run small.toml --set 'domain={size=[0.5,0.6,1],resolution=64,gravity=[0,-1e9,0]}' "
                           "--set 'time={duration=1e9,fps=1e-9,step=1e9}'"),
              FieldsAre(1, "", HasSubstr("no longer finite")));
  expect_only_whole_files();
}

}  // namespace
}  // namespace upwell::test
