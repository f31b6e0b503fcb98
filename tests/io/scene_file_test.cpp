#include <gmock/gmock.h>

#include <regex>

#include "support/folder.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Scene parse(const std::string& text, const Overrides& overrides = {}) {
  return parse_scene_file(text, "s.toml", overrides).scene();
}

std::string refusal(const std::string& text, const Overrides& overrides = {}) {
  try {
    parse(text, overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// The small scene with one piece of text replaced.
std::string edited(const std::string& from, const std::string& to) {
  return std::string(small_scene).replace(small_scene.find(from), from.size(), to);
}

TEST(SceneFile, EveryKeyReachesItsField) {
  const Scene scene = parse(R"(
    version = 1
    domain = { size = [1, 2, 3], origin = [4, 5, 6], cell = 0.5, up = "z", gravity = [1, 0, 0], slip = false }
    time = { duration = 2, fps = 24, speed = 0.5, settle = 0.25, cfl = 3, step = 0.01 }
    solver = { method = "flip", tolerance = 1e-3, max_iterations = 9, density_iterations = 2, flip_ratio = 0.5, pressure = "relaxation", adaptive = "band" }
    material = { density = 900 }
    surface = { detail = 2, smoothing = 3, overlap = 0.125 }
    output = { surface = false, particles = true, vdb = false, checkpoint_every = 5 }
    liquid = [{ name = "a", capsule = { from = [1, 0, 0], to = [2, 0, 0], radius = 3 }, velocity = [1, 2, 3], angular_velocity = [4, 5, 6] }]
    solid = [{ plane = { point = [0, 1, 0], normal = [1, 0, 0] }, scale = 2, rotation = [0, 0, 1, 0], position = [7, 8, 9], inverted = true, slip = true }]
    probe = [{ name = "p", kind = "speed", position = [1, 1, 2] }])");
  const auto& [size, origin, cell, resolution, up, gravity, slip, open] = scene.domain;
  EXPECT_EQ(std::tie(size, origin, cell, up, gravity, slip),
            std::tuple(Vec3{1, 2, 3}, Vec3{4, 5, 6}, 0.5, UpAxis::z, Vec3{1, 0, 0}, false));
  EXPECT_THAT(scene.time, testing::FieldsAre(2, 24, 0.5, 0.25, 3, 0.01));
  EXPECT_THAT(scene.solver, testing::FieldsAre(Method::flip, 1e-3, 9, 2, 0.5, PressureSolver::relaxation,
                                               Adaptive::band, 1e-3, Search::grid));
  EXPECT_EQ(scene.material.density, 900);
  EXPECT_THAT(scene.surface, testing::FieldsAre(2, 3, 0.125));
  EXPECT_THAT(scene.output, testing::FieldsAre(false, true, false, 5));
  EXPECT_THAT(scene.liquids.at(0), testing::FieldsAre("a", testing::_, Vec3{1, 2, 3}, Vec3{4, 5, 6}, std::nullopt, ""));
  EXPECT_THAT(std::get<Capsule>(scene.liquids[0].shape.geometry), testing::FieldsAre(Vec3{1, 0, 0}, Vec3{2, 0, 0}, 3));
  EXPECT_THAT(scene.solids.at(0).shape,
              testing::FieldsAre(testing::_, Vec3{2, 2, 2}, testing::FieldsAre(0, 0, 1, 0), Vec3{7, 8, 9}, true));
  EXPECT_EQ(scene.solids[0].slip, true);
  EXPECT_THAT(scene.probes.at(0), testing::FieldsAre("p", ProbeKind::speed, Vec3{1, 1, 2}, ""));
}

TEST(SceneFile, AMessageGivesFileLineKeyAndRemedy) {
  EXPECT_EQ(refusal(edited("resolution", "resolutoin")),
            "s.toml:3: domain.resolutoin: is an unknown key; did you mean \"resolution\"?");
  EXPECT_THAT(refusal(edited("= 30", "= \"30\"")),
              AllOf(StartsWith("s.toml:7: time.fps: "), HasSubstr("without quotes")));
  EXPECT_THAT(refusal(edited("= 0.1", "= nan")), StartsWith("s.toml:6: time.duration: is nan, but must be"));
  EXPECT_THAT(refusal(edited("[1, 1, 1]", "[1, 1]")),
              AllOf(StartsWith("s.toml:2: domain.size: "), HasSubstr("three numbers")));
  EXPECT_THAT(refusal(edited("duration = 0.1", "")), StartsWith("s.toml:5: time.duration: is missing; add"));
  EXPECT_THAT(refusal(edited("0.5, 0.5", "0.5, -0.5")), StartsWith("s.toml:11: liquid[0].box.max: must be greater"));
  EXPECT_THAT(refusal(edited("[[liquid]]", "[liquid]")), HasSubstr("double brackets"));
  EXPECT_THAT(refusal(edited("= 0.1", "= 0,1")), StartsWith("s.toml:6: "));
  EXPECT_THAT(refusal(small_scene + "mesh = \"a.stl\""), HasSubstr("both given"));
  EXPECT_THAT(refusal(small_scene + "[[solid]]\nmesh = \"gone.stl\""),
              StartsWith("s.toml:13: solid[0].mesh: cannot read gone.stl"));
  EXPECT_THAT(refusal(small_scene + "[[solid]]\nmesh = ''"), HasSubstr("mesh: is empty"));
  EXPECT_THAT(refusal(small_scene + "[[solid]]\nmotion = ''"), HasSubstr("motion: is empty"));
  EXPECT_THAT(refusal("version = 2\nnew_key = 1\n" + small_scene), HasSubstr("use a newer Upwell"));
}

TEST(SceneFile, InputPastALimitIsRefused) {
  EXPECT_THAT(refusal(edited("= 0.1", "= 1e8")), HasSubstr("frames, but the limit is"));
  std::string crowded = small_scene;
  for (int i = 0; i < 10'001; ++i) crowded += "[[solid]]\nmesh = 'unread.stl'\n";
  EXPECT_THAT(refusal(crowded), HasSubstr("solid: has 10001 items, but the limit is"));
  EXPECT_THAT(refusal(edited("resolution = 8", "cell = 1e-8")), HasSubstr("cells along a side, but the limit is"));
  const Folder folder;
  std::filesystem::resize_file(folder.write("big.toml", ""), 10'000'001);
  EXPECT_THAT([&] { load_scene(folder / "big.toml"); }, testing::ThrowsMessage<InputError>(HasSubstr("the limit is")));
}

TEST(SceneFile, DeepNestingIsRefusedAndDotsInTextAreNone) {
  std::string key = "a";
  for (int part = 0; part < 200'000; ++part) key += R"(."=")";
  EXPECT_THAT(refusal(small_scene + key + " = 1"),
              HasSubstr(":12: keys or lists are nested deeper than the limit of 32"));
  EXPECT_THAT(refusal(small_scene + "a = " + std::string(40, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT([&] { parse(small_scene, {std::string(99, '.') + "=1"}); },
              testing::ThrowsMessage<InputError>(HasSubstr("nested deeper")));
  const std::string dots = std::string(99, '.') + std::string(99, '[');
  const std::string probe = small_scene + "[[probe]] # " + dots + "\nposition = [0, 0, 0]\nname = ";
  for (const std::string& name : {R"("\")" + dots + '"', "'" + dots + "'", R"(""" " )" + dots + R"("""")"})
    EXPECT_EQ(parse(probe + name).probes.size(), 1);
}

TEST(SceneFile, StrayLettersAndSignsAreRefusedWithTheirLine) {
  for (const char* line : {"name = \u00e9", "\u0436 = 1", "[?]"})
    EXPECT_THAT(refusal(small_scene + line), HasSubstr(":12: "));
}

TEST(SceneFile, AsWindowsSavesItIsTheSameScene) {
  const std::string saved = "\xEF\xBB\xBF" + std::regex_replace(small_scene, std::regex("\n"), "\r\n");
  EXPECT_EQ(parse_scene_file(saved).text(), parse_scene_file(small_scene).text());
}

TEST(SceneFile, OverridesSetKeysAndDropTheirRivals) {
  const Scene scene = parse(small_scene, {"solver.method=flip", "domain.cell = 0.25", "liquid.water.velocity=[1,0,0]",
                                          "liquid[0].sphere={center=[0,0,0],radius=2}"});
  EXPECT_EQ(scene.solver.method, Method::flip);
  EXPECT_EQ(scene.domain.cell, 0.25);
  EXPECT_EQ(scene.domain.resolution, std::nullopt);
  EXPECT_EQ(scene.liquids[0].velocity.x, 1);
  EXPECT_EQ(std::get<Sphere>(scene.liquids[0].shape.geometry).radius, 2);
}

TEST(SceneFile, ABadOverrideIsBlamedAndNotTheFile) {
  EXPECT_THAT(refusal(small_scene, {"time.fps=fast"}), StartsWith("--set: time.fps: "));
  EXPECT_THAT(refusal(small_scene, {"time.fsp=1"}), AllOf(StartsWith("--set"), HasSubstr("\"fps\"")));
  EXPECT_THAT(refusal(small_scene, {"liquid.oil.scale=2"}), HasSubstr("liquid.water"));
  EXPECT_THAT(refusal(small_scene, {"time.fps"}), HasSubstr("KEY=VALUE"));
}

TEST(SceneFile, ItsTextReadsBackAsItself) {
  const std::string text =
      parse_scene_file(small_scene, "s.toml", {"time.fps=29.97", "liquid.water.name=a \"b\" ü"}).text();
  EXPECT_THAT(text, HasSubstr("fps = 29.97\n"));
  EXPECT_EQ(parse_scene_file(text).text(), text);
  EXPECT_EQ(parse(text).liquids[0].name, "a \"b\" ü");
}

TEST(SceneFile, EveryExampleHoldsLiquidAndDrawsNoWarning) {
  for (const Example& example : examples()) {
    const Scene scene = parse_scene_file(example.text).scene();
    const SceneSummary summary = check(scene);
    EXPECT_TRUE(summary.particles > 10'000 || !scene.inlets.empty()) << example.name;
    EXPECT_THAT(summary.warnings, testing::IsEmpty()) << example.name;
  }
}

}  // namespace
}  // namespace upwell::test
