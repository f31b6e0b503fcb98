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

TEST_F(CommandLine, AFileThatHidesAnExampleIsNamed) {
  folder.write("dam_break", small_scene);
  EXPECT_THAT(folder.shell("upwell check dam_break"), FieldsAre(0, testing::_, HasSubstr("in place of the example")));
}

TEST_F(CommandLine, ASceneNamedWithDotsGetsAFolderOfItsOwn) {
  folder.write("...toml", small_scene);
  EXPECT_EQ(folder.shell("upwell run ...toml --backend cpu").status, 0);
  EXPECT_THAT(folder.list("out/...toml"), testing::Contains("frames.csv"));
}

TEST_F(CommandLine, ListsTheCpuAndTheVulkanDevices) {
  EXPECT_THAT(folder.shell("upwell devices"),
              FieldsAre(0, AllOf(StartsWith("cpu "), HasSubstr("\nvulkan 0 "), HasSubstr("64-bit floats")), ""));
}

TEST_F(CommandLine, VulkanBlamesAnInletGivenInMillimetres) {
  folder.write("tap.toml", small_scene + "[[inlet]]\nposition = [0.5, 0.5, 0.5]\nvelocity = [0, -3, 0]\nradius = 200");
  EXPECT_THAT(folder.shell("upwell run tap.toml --backend vulkan"),
              FieldsAre(2, "", HasSubstr("most of them from the inlets")));
}

TEST_F(CommandLine, VulkanBakesTheSameBytesTwice) {
  for (const std::string out : {"a", "b"}) {
    EXPECT_THAT(
        folder.shell("upwell run small.toml --backend vulkan --device 0 --set output.particles=true --quiet --out " +
                     out),
        FieldsAre(0, "", ""));
  }
  EXPECT_THAT(folder.read("a/report.json"), AllOf(HasSubstr("\"vulkan\""), HasSubstr("\"grid_to_particles\"")));
  EXPECT_EQ(folder.read("a/surface/0003.ply"), folder.read("b/surface/0003.ply"));
  EXPECT_EQ(folder.read("a/particles/0003.ply"), folder.read("b/particles/0003.ply"));
}

TEST_F(CommandLine, WithoutADriverAutoUsesTheCpu) {
  const std::string upwell = "VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json upwell ";
  EXPECT_THAT(folder.shell(upwell + "run small.toml --quiet"), FieldsAre(0, "", ""));
  EXPECT_THAT(folder.read("out/small/report.json"), HasSubstr("\"cpu\""));
  EXPECT_THAT(folder.shell(upwell + "run small.toml --backend vulkan"),
              FieldsAre(2, "", HasSubstr("no Vulkan device")));
  EXPECT_THAT(folder.shell(upwell + "devices"), FieldsAre(0, HasSubstr("no device"), ""));
}

TEST_F(CommandLine, AnAuditSavesCappedSolvesThatInspectExplains) {
  EXPECT_THAT(folder.shell("upwell run small.toml --audit"), FieldsAre(0, "", HasSubstr("Audited 3 solves")));
  EXPECT_EQ(folder.lines("out/small/audit.csv").size(), 4);
  EXPECT_THAT(folder.list("out/small"), Not(testing::Contains(StartsWith("solves"))));

  EXPECT_EQ(folder.shell("upwell run small.toml --audit --set solver.max_iterations=1").status, 0);
  EXPECT_THAT(folder.shell("upwell inspect out/small/solves/0000.solve --matrix a.mtx --rhs b.mtx"),
              FieldsAre(0,
                        AllOf(HasSubstr("capped after 1"), HasSubstr("wet regions: 1"), HasSubstr("worst cells"),
                              HasSubstr("residual history")),
                        ""));
  EXPECT_EQ(folder.lines("a.mtx").at(0), "%%MatrixMarket matrix coordinate real symmetric");
  // A block of 4 × 4 × 8 cells has 304 inner faces.
  EXPECT_EQ(folder.lines("a.mtx").at(1), "128 128 432");
  EXPECT_EQ(folder.lines("b.mtx").size(), 2 + 128);

  folder.write("cut.solve", folder.read("out/small/solves/0000.solve").substr(0, 5000));
  EXPECT_THAT(folder.shell("upwell inspect cut.solve"), FieldsAre(2, "", HasSubstr("damaged")));
  folder.write("nested.solve", std::string(90'000, '[') + "\n");
  EXPECT_THAT(folder.shell("upwell inspect nested.solve"), FieldsAre(2, "", HasSubstr("no saved solve")));
  EXPECT_THAT(folder.shell("cd out/small/solves; upwell inspect 0000.solve --rhs ./0000.solve"),
              FieldsAre(2, "", HasSubstr("itself")));
}

TEST_F(CommandLine, BadInputHasStatus2AndWritesNothing) {
  for (const std::string arguments :
       {"", "bake", "run --fast", "run gone.toml", "run damn_break", "run --backend abacus", "examples x",
        "run small.toml --set time.fps=0", "run small.toml --threads -1", "run small.toml --device 99",
        "inspect small.toml", "check --set domain.cell=1e-5"}) {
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
