#include <future>
#include <set>

#include "io/bake/file_list.hpp"
#include "support/backends.hpp"
#include "support/scene_text.hpp"
#include "upwell/render.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;

class Farm : public testing::Test {
 protected:
  Farm() {
    const Overrides overrides{"time.duration=0.4", "output={surface=false,particles=true}",
                              "render={size=[32,18],samples=1}"};
    bake(parse_scene_file(small_scene, "scene", overrides), {.folder = folder / "bake", .world = on_cpu});
  }

  /// Starts the command once for each of some ranges that overlap, and waits for all.
  Outcome at_once(const std::string& command) const {
    return folder.shell("for range in 0:4 3:9 8: 0:4 6; do " + command +
                        " --quiet --frames $range & all=\"$all $!\"; done\n"
                        "status=0; for job in $all; do wait $job || status=1; done; exit $status");
  }

  void expect_same_files(const std::string& name, const std::string& model) const {
    ASSERT_EQ(folder.list(name), folder.list(model));
    const auto lines = [this](const std::filesystem::path& file) {
      const std::vector<std::string> all = folder.lines(file);
      return std::set(all.begin(), all.end());
    };
    for (const std::filesystem::path file : folder.list(model)) {
      if (file.extension() == ".txt") {
        EXPECT_EQ(lines(name / file), lines(model / file));
      } else {
        EXPECT_TRUE(folder.read(name / file) == folder.read(model / file)) << file;
      }
    }
  }

  Folder folder;
};

TEST_F(Farm, ProcessesThatMeshAtOnceLeaveWhatOneWould) {
  const std::string command = "upwell surface --backend cpu --threads 1 --set surface.detail=2 ";
  ASSERT_THAT(folder.shell("cp -r bake alone && " + command + "alone && " + command + "bake --out copy_alone"),
              FieldsAre(0, "", HasSubstr("Wrote 13 meshes to alone/surface")));
  ASSERT_THAT(at_once(command + "bake --out copy"), FieldsAre(0, "", ""));
  expect_same_files("copy", "copy_alone");
  ASSERT_THAT(at_once(command + "bake"), FieldsAre(0, "", ""));
  expect_same_files("bake", "alone");
}

TEST_F(Farm, WritersOfOneFileTakeTurnsAndOthersDoNotWait) {
  const io::FileList list = io::list_of_pictures(folder / "pictures");
  std::shared_ptr<void> turn = list.hold("0001.png");
  std::future<void> second = std::async(std::launch::async, [&list] { list.hold("0001.png"); });
  list.hold("0002.png");
  list.claim("0001.png");
  EXPECT_EQ(second.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  turn.reset();
  second.get();
  EXPECT_THAT(list.names(), testing::ElementsAre("0001.png"));
}

TEST_F(Farm, CtrlCEndsTheMeshingWithWholeFiles) {
  const Outcome outcome = folder.shell(
      "upwell surface bake --backend cpu --set surface.detail=4 --set surface.smoothing=20 & job=$!\n"
      "until [ -e bake/surface/0000.ply ] || ! kill -0 $job; do sleep 0.01; done; kill -TERM $job; wait $job");
  EXPECT_THAT(outcome, FieldsAre(130, "", HasSubstr("Interrupted after writing")));
  const int written = static_cast<int>(folder.list("bake/surface").size());
  EXPECT_LT(written, 13);
  EXPECT_FALSE(BakeReader(folder / "bake").read(written - 1).surface.triangles.empty());
}

TEST_F(Farm, ARangeDrawnWithVulkanIgnoresTheGapsAfterIt) {
  ASSERT_EQ(folder.shell("upwell surface bake --backend cpu && upwell render bake --frames 8").status, 0);
  EXPECT_THAT(folder.shell("upwell render bake --frames :4 --quiet"), FieldsAre(0, "", ""));
  EXPECT_EQ(
      folder.shell("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 bake/render/video_0000-0004.mp4").out,
      "5\n");
}

TEST_F(Farm, RangesDrawnAtOnceWithVulkanMakeOneVideo) {
  ASSERT_EQ(folder.shell("upwell surface bake --backend cpu --frames :9").status, 0);
  EXPECT_THAT(folder.shell("upwell render bake"),
              FieldsAre(2, "", AllOf(HasSubstr("no surface for frames 10 to 12"), HasSubstr("`upwell surface`"))));
  ASSERT_EQ(folder.shell("upwell surface bake --backend cpu --frames 10: && upwell render bake --out alone").status, 0);
  const FilmOptions splice{.folder = folder / "bake/render", .video_only = true};
  const BakeReader reader(folder / "bake");
  EXPECT_THAT(refusal_of([&] { film(reader, splice); }), HasSubstr("no picture of frames 0 to 12"));

  ASSERT_THAT(at_once("upwell render bake"), FieldsAre(0, "", ""));
  EXPECT_THAT(film(reader, splice), FieldsAre(0, false, folder / "bake/render/video.mp4"));
  for (const std::string& name : folder.list("alone")) {
    EXPECT_TRUE(name.ends_with(".txt") || folder.read("bake/render/" + name) == folder.read("alone/" + name)) << name;
  }
  // Whatever the list lacked would stay behind.
  bake(parse_scene_file(small_scene), {.folder = folder / "bake", .earlier = EarlierBake::overwrite, .world = on_cpu});
  EXPECT_FALSE(std::filesystem::exists(folder / "bake/render"));
}

}  // namespace
}  // namespace upwell::test
