#include <gmock/gmock.h>

#include "support/folder.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

class RenderCommand : public testing::Test {
 protected:
  RenderCommand() { folder.write("small.toml", small_scene + "[render]\nsize = [65, 37]\nsamples = 1\n"); }

  Folder folder;
};

TEST_F(RenderCommand, AMovedBakeGivesThePicturesOfItsSceneAndAVideo) {
  // ffmpeg and a shell would both find something to read into this name.
  const std::string odd = "-a: 100%d $(b)";
  ASSERT_EQ(folder.shell("upwell run small.toml --backend cpu && mv -- out/small '" + odd + "'").status, 0);
  EXPECT_THAT(folder.shell("upwell render -- '" + odd + "'"),
              FieldsAre(0, "", HasSubstr("The video is " + odd + "/render/video.mp4")));
  EXPECT_THAT(
      folder
          .shell("ffprobe -v error -show_entries stream=width,height,r_frame_rate,nb_frames -of csv=p=0 - < './" + odd +
                 "/render/video.mp4'")
          .out,
      "66,38,30/1,4\n");
  std::filesystem::remove(folder / odd / "render/video.mp4");
  EXPECT_THAT(folder.shell("upwell render --video-only -- '" + odd + "'"),
              FieldsAre(0, "", "The video is " + odd + "/render/video.mp4\n"));

  EXPECT_THAT(folder.shell("PATH=$PWD/../bin upwell render small.toml --backend cpu --frames 2:"),
              FieldsAre(0, "", AllOf(HasSubstr("ffmpeg is not installed"), HasSubstr("Rendered 2 frames"))));
  EXPECT_THAT(folder.list("out/small/render"), ElementsAre("0002.png", "0003.png", "upwell-pictures.txt"));
  EXPECT_EQ(folder.read("out/small/render/0003.png"), folder.read(odd + "/render/0003.png"));
  EXPECT_NE(folder.read("out/small/render/0002.png"), folder.read(odd + "/render/0003.png"));
  EXPECT_THAT(folder.read("out/small/render/upwell-pictures.txt"), testing::Not(HasSubstr("mp4")));
}

TEST_F(RenderCommand, PicturesStayWithTheBakeThatTheyShow) {
  const std::string run = "upwell run small.toml --backend cpu";
  ASSERT_EQ(folder.shell(run + " && upwell render out/small --frames 1").status, 0);
  folder.write("out/small/render/notes.txt", "mine");
  ASSERT_EQ(folder.shell(run).status, 0);
  EXPECT_THAT(folder.list("out/small/render"), ElementsAre("notes.txt"));
  EXPECT_THAT(folder.list("out/small.previous/render"), ElementsAre("0001.png", "upwell-pictures.txt"));
  ASSERT_EQ(folder.shell(run).status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "out/small.previous/render"));
}

TEST_F(RenderCommand, MistakesAreRefusedBeforeAnythingIsWritten) {
  ASSERT_EQ(folder.shell("upwell run small.toml --backend cpu").status, 0);
  folder.write("mine/0001.png", "a holiday");
  for (const auto& [arguments, message] :
       {std::pair("out/small --out mine", "0001.png is in the way"),
        std::pair("out/small --set render.style=blobs", "output.particles=true"),
        std::pair("out/small --frames 7:9", "which are 0 to 3"), std::pair("out/small --frames 1-2", "as in 10:20"),
        std::pair("mine", "mine is no bake"), std::pair("small.toml --set render.style=watr", "\"water\" or"),
        std::pair("small.toml --set 'render.size=[9000,10]'", "1 to 8192")}) {
    EXPECT_THAT(folder.shell(std::string("upwell render ") + arguments), FieldsAre(2, "", HasSubstr(message)));
  }
  EXPECT_THAT(folder.shell("VK_ICD_FILENAMES=none VK_DRIVER_FILES=none upwell render out/small"),
              FieldsAre(2, "", HasSubstr("needs a Vulkan driver")));
  EXPECT_THAT(folder.list("mine"), ElementsAre("0001.png"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out/small/render"));
}

}  // namespace
}  // namespace upwell::test
