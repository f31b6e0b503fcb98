// The viewer in a real window under Xvfb, worked by xdotool. Its title tells how far it is, and its screenshots what it
// shows.
#include <gmock/gmock.h>
#include <stb_image.h>

#include "support/folder.hpp"
#include "upwell/render.hpp"

namespace upwell::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

const std::string preamble = R"sh(
set -e
title() { xdotool search --name ' - Upwell$' getwindowname 2>/dev/null || true; }
eventually() {
  for _ in $(seq 2400); do
    if eval "$1"; then return; fi
    kill -0 $viewer
    sleep 0.05
  done
  echo "never true: $1; the title is: $(title)" >&2
  exit 9
}
await() { eventually "title | grep -q -- '$1'"; }
view() {
  upwell view "$@" &
  viewer=$!
  trap 'kill $viewer 2>/dev/null || true' EXIT
  await frame
  xdotool search --name ' - Upwell$' windowmove 0 0 windowfocus --sync mousemove 300 20
  xdotool key space h r
  await 'frame 0, paused'
}
shoot() { xdotool key c; eventually 'test -e small_001.png'; mv small_001.png "$1.png"; }
step_to() { xdotool key --repeat "$1" Right; await "frame $2, paused"; }
drag() { xdotool mousemove "$2" "$3" mousedown "$1" mousemove "$4" "$5"; }
quit() { xdotool key q; wait $viewer; }
)sh";

const std::string viewed_scene = small_scene + R"(
[[solid]]
sphere = { center = [0.75, 0.75, 0.5], radius = 0.15 }
color = [1, 0, 0]

[[inlet]]
position = [0.2, 0.9, 0.5]
radius = 0.1
velocity = [0, -2, 0]
start = 1000

[camera]
position = [0.75, 0.75, 3.5]
target = [0.75, 0.75, 0.5]
fov = 40

[render]
size = [320, 200]
samples = 1
)";

class Viewer : public testing::Test {
 protected:
  Viewer() { folder.write("small.toml", viewed_scene); }

  Outcome work(const std::string& script) const {
    folder.write("script.sh", preamble + script);
    return folder.shell("xvfb-run -a -s '-noreset -screen 0 640x480x24' bash script.sh");
  }

  Picture picture(const std::string& name) const {
    Picture image;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        stbi_load((folder / (name + ".png")).c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!pixels) throw std::runtime_error("cannot read " + name);
    image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
  }

  /// The pixels that clearly differ.
  int changes(const std::string& one, const std::string& other) const {
    const Picture a = picture(one);
    const Picture b = picture(other);
    int count = 0;
    for (std::size_t i = 1; i < a.pixels.size(); i += 4) count += std::abs(a.pixels[i] - b.pixels.at(i)) > 8 ? 1 : 0;
    return count;
  }

  struct Ball {
    double x = 0;
    double y = 0;
    int pixels = 0;
  };

  Ball red_ball(const std::string& name) const {
    const Picture image = picture(name);
    Ball ball;
    for (int i = 0; i < image.width * image.height; ++i) {
      if (image.pixels[std::size_t{4} * i] < 100 + image.pixels[std::size_t{4} * i + 1]) continue;
      const auto [row, column] = std::div(i, image.width);
      ball = {ball.x + column + 0.5, ball.y + row + 0.5, ball.pixels + 1};
    }
    return {ball.x / ball.pixels, ball.y / ball.pixels, ball.pixels};
  }

  Folder folder;
};

TEST_F(Viewer, SaysSoWhenThereIsNoDisplay) {
  EXPECT_THAT(folder.shell("env -u DISPLAY -u WAYLAND_DISPLAY upwell view small.toml"),
              FieldsAre(2, "", HasSubstr("there is no display")));
}

TEST_F(Viewer, AClickPicksAParticleOfALiveSceneAndOfABake) {
  const Outcome outcome = work(R"sh(
upwell run small.toml --backend cpu --out bake --quiet --set output.particles=true
for source in 'small.toml --backend cpu' bake; do
  view $source --set render.style=sprites 2>said
  xdotool mousemove 112 148 click 1; eventually 'grep -q Particle said'
  xdotool mousemove 300 10 click 1; eventually 'grep -q "No particle" said'
  quit
  grep article said
done)sh");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex("(Particle [0-9]+ at \\(0.[23][0-9]*, 0.[23][^\n]*\nNo particle there\n){2}"));
}

TEST_F(Viewer, KeysAndTheMouseWorkALiveScene) {
  ASSERT_THAT(work(R"sh(
view small.toml --backend cpu
shoot start
step_to 3 3; shoot fallen
for key in b s p v; do xdotool key $key; shoot overlay_$key; xdotool key $key; done
xdotool key r; await 'frame 0, paused'; shoot reset
xdotool key g; step_to 3 3; shoot weightless
xdotool key r; await 'frame 0, paused'
xdotool key i; step_to 3 3; shoot poured
xdotool key r; await 'frame 0, paused'

drag 3 160 100 140 100; step_to 8 8; xdotool mouseup 3; shoot dragged
xdotool key r; await 'frame 0, paused'
drag 3 160 100 160 199; step_to 25 25; xdotool mouseup 3; shoot grounded
xdotool key r; await 'frame 0, paused'
drag 2 250 50 210 70; xdotool mouseup 2; shoot panned
xdotool key f click --repeat 3 4; shoot zoomed
xdotool key f; drag 1 250 50 200 70; xdotool mouseup 1; shoot orbited
xdotool key f 2; await sprites; shoot sprites
xdotool key 1; await water

cp small.toml good.toml
echo 'stile = 1' >> small.toml; await error
ffmpeg -v error -f x11grab -video_size 320x200 -i "$DISPLAY" -frames:v 1 mistake.png
sed 's/radius = 0.15/radius = 0.075/' good.toml > new.toml; mv new.toml small.toml; await 'frame 0, paused'; shoot reloaded
xdotool search --name ' - Upwell$' windowsize 400 240; sleep 1; shoot resized
quit
)sh"),
              FieldsAre(0, "", HasSubstr("render.stile")));
  EXPECT_GT(changes("start", "fallen"), 200);
  EXPECT_EQ(changes("start", "reset"), 0);
  EXPECT_LT(changes("start", "weightless"), 20);
  EXPECT_GT(changes("fallen", "poured"), 50);
  for (const char* overlay : {"overlay_b", "overlay_s", "overlay_p", "overlay_v"})
    EXPECT_GT(changes("fallen", overlay), 200) << overlay;
  EXPECT_GT(changes("overlay_p", "overlay_v"), 200);
  EXPECT_GT(changes("start", "sprites"), 500);

  const Ball first = red_ball("start");
  EXPECT_NEAR(first.x, 160, 1);
  EXPECT_NEAR(red_ball("dragged").x - first.x, -20, 2);
  // It stops on the floor, 0.6 m down, where a metre is 92 pixels.
  EXPECT_NEAR(red_ball("grounded").y - first.y, 55, 5);
  EXPECT_NEAR(red_ball("panned").x - first.x, -40, 2);
  EXPECT_NEAR(red_ball("panned").y - first.y, 20, 2);
  EXPECT_GT(red_ball("zoomed").pixels, 2 * first.pixels);
  EXPECT_NEAR(red_ball("orbited").x, first.x, 2);
  EXPECT_GT(changes("start", "orbited"), 2000);

  // The message is on a red banner.
  EXPECT_GT(red_ball("mistake").pixels, first.pixels + 3000);
  EXPECT_NEAR(red_ball("reloaded").pixels, first.pixels / 4.0, 30);
  EXPECT_EQ(picture("resized").width, 400);
}

TEST_F(Viewer, ShowsTheInventoryAndMarksItsOverfullCells) {
  const std::string inlet = "[[inlet]]\nposition = [0.35, 0.2, 0.62]\nradius = 0.12\nvelocity = [0, -2, 0]\n";
  folder.write("small.toml", small_scene + inlet + "[render]\nsize = [320, 200]\nsamples = 1\n");
  ASSERT_THAT(work(R"sh(
view small.toml --backend cpu --set solver.adaptive=inventory --set 'liquid.water.box.max=[1,0.5,1]'
shoot plain; xdotool key n; shoot seeded
step_to 12 12; shoot moved
quit
)sh"),
              FieldsAre(0, "", testing::_));
  EXPECT_GT(changes("plain", "seeded"), 200);
  EXPECT_EQ(red_ball("seeded").pixels, 0);
  EXPECT_GT(red_ball("moved").pixels, 20);
}

TEST_F(Viewer, ScrubsABakeAndShowsWhatTheVulkanBackEndDoesLive) {
  folder.write("small.toml", small_scene + "[render]\nsize = [320, 200]\nsamples = 1\n");
  ASSERT_THAT(work(R"sh(
upwell run small.toml --backend cpu --quiet
view out/small
shoot first
step_to 3 3; shoot last
xdotool key Left Left Left Right Right; await 'frame 2, paused'; shoot back
xdotool key 4; step_to 2 0; await water; shoot again
quit
view small.toml --backend vulkan
step_to 2 2; shoot live
quit
)sh"),
              FieldsAre(0, "", testing::_));
  EXPECT_GT(changes("first", "back"), 500);
  EXPECT_GT(changes("last", "back"), 500);
  EXPECT_EQ(changes("first", "again"), 0);
  EXPECT_LT(changes("back", "live"), changes("last", "back") / 5);
}

}  // namespace
}  // namespace upwell::test
