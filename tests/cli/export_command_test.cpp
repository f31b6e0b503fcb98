#include <gmock/gmock.h>

#include "support/measures.hpp"
#include "support/scene_text.hpp"
#include "upwell/export.hpp"

// bindings/python/tests/export reads each format back with its makers' library.
namespace upwell::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

class ExportCommand : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("small.toml", small_scene + R"(
[[solid]]
sphere = { center = [0.7, 0.2, 0.5], radius = 0.15 }
density = 500
[[solid]]
plane = { point = [0.9, 0, 0], normal = [-1, 0, 0] }
)");
    ASSERT_EQ(run("--out bake").status, 0);
  }

  Outcome run(const std::string& arguments) const {
    return folder.shell("upwell run small.toml --backend cpu --quiet " + arguments);
  }
  Outcome export_with(const std::string& arguments) const { return folder.shell("upwell export " + arguments); }

  Folder folder;
};

TEST_F(ExportCommand, FramesAreChosenAndNumbered) {
  EXPECT_THAT(export_with("bake --format obj,vtk --format vdb --frames 2: --first-number 1001"),
              FieldsAre(0, "", AllOf(HasSubstr("Exported 2 frames"), HasSubstr("Open bake/export/obj/1001.obj"))));
  EXPECT_THAT(
      folder.list("bake/export"),
      ElementsAre("obj/1001.obj", "obj/1002.obj", "upwell-exports.txt", "vdb/1001.vdb", "vdb/1002.vdb",
                  "vtk/fixed/1001.vtp", "vtk/moving/1001.vtp", "vtk/moving/1002.vtp", "vtk/solids_1001-1002.pvd",
                  "vtk/surface/1001.vtp", "vtk/surface/1002.vtp", "vtk/surface_1001-1002.pvd"));
  const SurfaceMesh baked = BakeReader(folder / "bake").read(3).surface;
  EXPECT_NEAR(enclosed_volume(load_mesh(folder / "bake/export/obj/1002.obj")), enclosed_volume(baked), 1e-7);
}

TEST_F(ExportCommand, AWholeExportClearsAwayItsOwnEarlierFramesAndNothingElse) {
  ASSERT_EQ(export_with("bake --format obj --format vtk --out to --first-number 2").status, 0);
  folder.write("to/obj/0009.obj", "mine");
  ASSERT_EQ(export_with("bake --format obj --out to --frames 0:3").status, 0);
  EXPECT_EQ(folder.list("to/obj").size(), 7);
  ASSERT_EQ(export_with("bake --format obj --out to").status, 0);
  EXPECT_THAT(folder.list("to/obj"), ElementsAre("0000.obj", "0001.obj", "0002.obj", "0003.obj", "0009.obj"));
  EXPECT_EQ(folder.list("to/vtk/surface").size(), 4);

  folder.write("to/obj/0005.obj", "mine too");
  EXPECT_THAT(export_with("bake --format obj --out to --first-number 2"),
              FieldsAre(2, "", HasSubstr("0005.obj is in the way")));
}

TEST_F(ExportCommand, RangesThatRunAtOnceGiveTheBytesOfOneExport) {
  ASSERT_EQ(run("--out full --set output.particles=true --set domain.resolution=24").status, 0);
  const std::string command = "upwell export full --format vdb --quiet ";
  EXPECT_THAT(
      folder.shell(command + "--out farm --frames :1 & " + command + "--out farm --frames 2:; wait; taskset -c " +
                   std::to_string(sched_getcpu()) + " " + command + "&& diff -r farm/vdb full/export/vdb"),
      FieldsAre(0, "", ""));
  EXPECT_EQ(folder.lines("farm/upwell-exports.txt").size(), 4);
  // Readers tell files apart by this part of the header.
  EXPECT_NE(folder.read("farm/vdb/0002.vdb").substr(0, 60), folder.read("farm/vdb/0003.vdb").substr(0, 60));
}

TEST_F(ExportCommand, AnUnfinishedBakeGivesTheFramesThatItHas) {
  ASSERT_EQ(folder.shell("sed -i '$d' bake/frames.csv").status, 0);
  EXPECT_THAT(export_with("bake --format vtk --quiet"),
              FieldsAre(0, "", "warning: the bake is unfinished: it has 3 of its 4 frames\n"));
  EXPECT_THAT(folder.read("bake/export/vtk/surface.pvd"), AllOf(HasSubstr("0002.vtp"), Not(HasSubstr("0003.vtp"))));
}

TEST_F(ExportCommand, ARangeNamesTheSeriesThatItOutdates) {
  ASSERT_EQ(export_with("bake --format vtk").status, 0);
  EXPECT_THAT(export_with("bake --format vtk --quiet --frames 2: --first-number 10"), FieldsAre(0, "", ""));
  EXPECT_THAT(export_with("bake --format vtk --quiet --frames 2: --first-number 0"),
              FieldsAre(0, "", HasSubstr("vtk/surface.pvd lists files that are now replaced")));
}

TEST_F(ExportCommand, ABakeOfWhitewaterAloneGivesWhatAFullOneWould) {
  const std::string foaming =
      "--set whitewater.enabled=true --set whitewater.amount=10 --set time.fps=8 "
      "--set time.duration=0.5 ";
  ASSERT_EQ(run(foaming + "--out full").status, 0);
  ASSERT_EQ(run(foaming + "--out foam --set output.surface=false").status, 0);
  ASSERT_EQ(export_with("full --format vtk").status, 0);
  EXPECT_THAT(export_with("foam --format vtk"),
              FieldsAre(0, "", AllOf(HasSubstr("whitewater.pvd"), Not(HasSubstr("surface")))));
  EXPECT_THAT(folder.read("foam/export/vtk/whitewater/0004.vtp"), Not(HasSubstr(R"(NumberOfPoints="0")")));
  EXPECT_EQ(folder.read("foam/export/vtk/whitewater/0004.vtp"), folder.read("full/export/vtk/whitewater/0004.vtp"));
  EXPECT_THAT(export_with("foam --format obj"), FieldsAre(2, "", HasSubstr("has no surface")));
}

TEST_F(ExportCommand, PartsThatSomeFramesLackAreNamed) {
  ASSERT_EQ(run("--out full --set output.particles=true && rm full/particles/0001.ply full/surface/0003.ply").status,
            0);
  EXPECT_THAT(export_with("full --format vtk"),
              FieldsAre(2, "", HasSubstr("no surface for frame 3, only for frames 0 to 2")));
  EXPECT_THAT(export_with("full --format vtk --frames :2"), FieldsAre(0, "", HasSubstr("frame 1 has no particles")));
  EXPECT_FALSE(std::filesystem::exists(folder / "full/export/vtk/particles"));

  ASSERT_EQ(run("--out bare --set output.particles=true --set output.surface=false").status, 0);
  EXPECT_THAT(export_with("bare --format vtk"),
              FieldsAre(0, "", AllOf(HasSubstr("particles.pvd"), Not(HasSubstr("surface")))));
  EXPECT_THAT(export_with("bare --format obj"), FieldsAre(2, "", HasSubstr("`upwell surface`")));
}

TEST_F(ExportCommand, ASurfaceThatIsGoneIsNeverLeftOutSilently) {
  ASSERT_EQ(run("--out foam --set whitewater.enabled=true").status, 0);
  ASSERT_EQ(export_with("foam --format vtk && rm foam/surface/0002.ply").status, 0);
  EXPECT_THAT(export_with("foam --format vtk --frames 2 --out part"), FieldsAre(0, "", HasSubstr("have no surface")));
  std::filesystem::remove_all(folder / "foam/surface");
  EXPECT_THAT(export_with("foam --format vtk"), FieldsAre(2, "", HasSubstr("has no surface")));
  EXPECT_TRUE(std::filesystem::exists(folder / "foam/export/vtk/surface/0002.vtp"));
}

TEST_F(ExportCommand, MistakesAreRefusedBeforeAnythingIsWritten) {
  for (const auto& [arguments, message] :
       {std::pair("bake", "choose a --format"), std::pair("bake --format abc", "abc not in"),
        std::pair(". --format obj", "is no bake"),
        std::pair("bake --format obj --frames 4:", "4 is none of the frames, which are 0 to 3"),
        std::pair("bake --format obj --frames 2:1", "the last comes before the first"),
        std::pair("bake --format obj --first-number -1", "from 0 to"),
        std::pair("bake --format obj --out small.toml", "is not a folder"),
        std::pair("bake --format obj --voxel-size 0.1", "only for --format vdb"),
        std::pair("bake --format vdb --voxel-size 1e-4", "from 0.007812 to 2 m"),
        std::pair("bake --format vdb --voxel-size nan", "from 0.007812 to 2 m")}) {
    EXPECT_THAT(export_with(arguments), FieldsAre(2, "", HasSubstr(message))) << arguments;
  }
  // No Python, and one without the package.
  folder.write("tools/python3", "#!/bin/sh\nexec /usr/bin/python3 -S \"$@\"\n");
  for (const std::string path : {"", ":$PWD/tools"}) {
    EXPECT_THAT(
        folder.shell("chmod +x tools/python3; PATH=$PWD/../bin" + path + " upwell export bake --format obj,usd"),
        FieldsAre(2, "", HasSubstr(".venv/bin/pip install '.[usd]'")));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "bake/export"));
}

TEST_F(ExportCommand, OnlyWritingAVolumeNeedsOpenVdb) {
  EXPECT_THAT(folder.shell("ldd $(command -v upwell)").out, AllOf(HasSubstr("libtbb"), Not(HasSubstr("openvdb"))));
  EXPECT_THAT(folder.shell("cp -L $(command -v upwell) . && ./upwell export bake --format obj --quiet"),
              FieldsAre(0, "", ""));
  // The copy has no module beside it, unless one is installed for the whole system.
  if (folder.shell("/sbin/ldconfig -p | grep -q upwell_vdb").status == 0) return;
  EXPECT_THAT(folder.shell("./upwell export bake --format vdb,vtk"),
              FieldsAre(2, "", HasSubstr("--format vdb: OpenVDB cannot be loaded: libupwell_vdb")));
  EXPECT_FALSE(std::filesystem::exists(folder / "bake/export/vtk"));
}

TEST_F(ExportCommand, AFullDiskLeavesNoPartOfAFile) {
  EXPECT_THAT(folder.shell("ulimit -f 2; upwell export bake --format vdb"),
              FieldsAre(1, "", HasSubstr("cannot write")));
  EXPECT_THAT(folder.list("bake/export"), ElementsAre("upwell-exports.txt"));
}

TEST_F(ExportCommand, AStopKeepsWholeFramesAndWritesNoSeries) {
  const std::stop_source stop;
  const ExportOptions options{.folder = folder / "to",
                              .formats = {ExportFormat::vtk},
                              .on_frame = [&stop](int /*frame*/, int /*last*/) { stop.request_stop(); }};
  const ExportResult result = export_bake(BakeReader(folder / "bake"), options, stop.get_token());
  EXPECT_THAT(result, FieldsAre(1, true, ElementsAre()));
  EXPECT_THAT(folder.list("to/vtk"), ElementsAre("fixed/0000.vtp", "moving/0000.vtp", "surface/0000.vtp"));
}

TEST_F(ExportCommand, CtrlCGives130) {
  // Pipes in place of two frames' files hold the export up.
  const Outcome outcome = folder.shell(R"(
    mkdir -p to/obj; mkfifo to/obj/.0001.obj.part to/obj/.0002.obj.part
    upwell export bake --format obj --out to & exporter=$!
    cat to/obj/.0001.obj.part >/dev/null
    kill -INT $exporter; sleep 0.5
    cat to/obj/.0002.obj.part >/dev/null &
    wait $exporter; status=$?
    kill $!; exit $status)");
  EXPECT_THAT(outcome, FieldsAre(130, "", HasSubstr("Interrupted after writing")));
}

TEST(SaveVdb, AMeshThatIsNoMeshIsRefused) {
  const Folder folder;
  const TriangleMesh cube = unit_cube();
  const SurfaceMesh sound{cube.vertices, cube.vertices, cube.vertices, cube.triangles};
  const auto refusal = [&](const auto& change, double voxel_size = 0.1) {
    SurfaceMesh mesh = sound;
    change(mesh);
    return refusal_of([&] { save_vdb(folder / "a.vdb", mesh, voxel_size); });
  };
  EXPECT_THAT(refusal([](SurfaceMesh& /*mesh*/) {}, 0), HasSubstr("voxel size"));
  EXPECT_THAT(refusal([](SurfaceMesh& mesh) { mesh.velocities.pop_back(); }), HasSubstr("needs a velocity"));
  EXPECT_THAT(refusal([](SurfaceMesh& mesh) { mesh.triangles[1][2] = 8; }), HasSubstr("no triangle"));
  EXPECT_THAT(refusal([](SurfaceMesh& mesh) { mesh.positions[3][1] = NAN; }), HasSubstr("not finite"));
  EXPECT_THAT(folder.list(""), ElementsAre());
  EXPECT_EQ(refusal([](SurfaceMesh& mesh) { mesh.triangles.push_back({2, 2, 5}); }), "accepted");
}

}  // namespace
}  // namespace upwell::test
