#include <fmt/format.h>

#include "scene/limits.hpp"
#include "support/scene_text.hpp"

namespace upwell::test {
namespace {

using testing::HasSubstr;

const std::string ball = "sphere = { center = [0, 0, 0], radius = 0.1 }\n";
const std::string sway = "motion = { amplitude = [1, 0, 0], period = 1 }\n";
const std::string hinge = "hinge = { point = [0, 0, 0], axis = [0, 0, 1] }\n";
const std::string sizeless_inlet = "[[inlet]]\nposition = [0, 0, 0]\nvelocity = [1, 0, 0]\n";

std::string solid(const std::string& name, const std::string& more = "") {
  return fmt::format("[[solid]]\nname = '{}'\n{}{}\n", name, ball, more);
}

std::string refusal_with(const std::string& more) {
  return refusal_of([&] { scene_with(more); });
}

TEST(Validation, AnUnknownParentGetsTheNearestName) {
  EXPECT_EQ(refusal_with("parent = 'tnak'\n" + solid("tank")),
            R"(s.toml:12: liquid[0].parent: "tnak" is not the name of a solid; did you mean "tank"?)");
  EXPECT_THAT(refusal_with(solid("tank") + "[[drain]]\nparent = 'water'\n" + ball),
              HasSubstr(R"(the solids are "tank")"));
}

TEST(Validation, ParentsFormNoCircleAndNoEndlessLine) {
  EXPECT_THAT(refusal_with(solid("a", "parent = 'a'")), HasSubstr("solid[0].parent: leads round in a circle"));
  EXPECT_THAT(refusal_with(solid("a", "parent = 'b'") + solid("b", "parent = 'c'") + solid("c", "parent = 'b'")),
              HasSubstr(R"("b" to "c" and back)"));
  std::string line = solid("0");
  for (int i = 1; i <= limits::ancestors; ++i) line += solid(std::to_string(i), fmt::format("parent = '{}'", i - 1));
  EXPECT_EQ(refusal_with(line), "accepted");
  EXPECT_THAT(refusal_with(line + solid("last", "parent = '32'")), HasSubstr("more than 32 solids above it"));
}

TEST(Validation, AMotionRunsForwardAtAFiniteSpeed) {
  const auto keys = [](const std::string& second) {
    return refusal_with(solid("a", "motion = [{ time = 1, position = [0, 0, 0] },\n" + second + "]"));
  };
  EXPECT_THAT(keys("{ time = 1 }"), HasSubstr("s.toml:16: solid[0].motion[1].time: is 1, but must be later"));
  EXPECT_THAT(keys("{ time = nan }"), HasSubstr("motion[1].time: is nan"));
  EXPECT_THAT(keys("{ time = 1.000001, position = [1, 0, 0] }"), HasSubstr("m/s, but the limit is"));
  EXPECT_THAT(keys("{ time = 2, rotation = [0, 0, 0, 0] }"), HasSubstr("not all zeros"));
  EXPECT_THAT(refusal_with(solid("a", "motion = [{ time = 0 }]")), HasSubstr("has only times"));
  EXPECT_THAT(refusal_with(solid("a", "motion = []")), HasSubstr("must be keys"));
  EXPECT_THAT(refusal_with(solid("a", "motion = { period = 0 }")), HasSubstr("motion.period: is 0"));
  EXPECT_THAT(refusal_with(solid("a", sway + "interpolation = 'smooth'")), HasSubstr("interpolation: applies only"));
  EXPECT_THAT(refusal_with(solid("a", "interpolation = 'smooth'")), HasSubstr("interpolation: applies only"));
}

TEST(Validation, AMotionHasALimitedNumberOfKeys) {
  Scene scene = scene_with(solid("a"));
  scene.solids[0].motion = Keyframes{std::vector<MotionKey>(limits::motion_keys + 1)};
  EXPECT_THAT(refusal_of([&] { validate(scene); }), HasSubstr("must have from 1 to 1000000"));
}

TEST(Validation, AFreeBodyIsFiniteAndFollowsNoMotion) {
  EXPECT_THAT(refusal_with(solid("a", "density = 1\nmass = 1")), HasSubstr("mass: and density are both given"));
  EXPECT_THAT(refusal_with(solid("a", "mass = 0")), HasSubstr("mass: is 0"));
  EXPECT_THAT(refusal_with(solid("a", sway + "mass = 1")), HasSubstr("motion: and mass are both given"));
  EXPECT_THAT(refusal_with(solid("a", "mass = 1\ninverted = true")), HasSubstr("cannot be a free body"));
  EXPECT_THAT(refusal_with("[[solid]]\nmass = 1\nplane = { point = [0, 0, 0], normal = [0, 1, 0] }"),
              HasSubstr("no end"));
  EXPECT_THAT(refusal_with(solid("a", hinge)), HasSubstr("add density or mass"));
  EXPECT_THAT(refusal_with(solid("a", "shell = true\ninverted = true")), HasSubstr("shell: and inverted"));
}

TEST(Validation, PartsOfAFreeBodyAreRigidOrHinged) {
  const std::string boat = solid("boat", "mass = 1") + solid("deck", "parent = 'boat'");
  const auto on_deck = [&boat](const std::string& more) {
    return refusal_with(boat + solid("a", "parent = 'deck'\n" + more));
  };
  EXPECT_EQ(on_deck(hinge + "mass = 1"), "accepted");
  EXPECT_THAT(on_deck("mass = 1"), HasSubstr("add a hinge"));
  EXPECT_THAT(on_deck(sway), HasSubstr(R"(motion: cannot be given to a part of the free body "boat")"));
  EXPECT_THAT(on_deck("inverted = true"), HasSubstr(R"(cannot be a part of the free body "boat")"));
  EXPECT_THAT(refusal_with(boat + sizeless_inlet + "radius = 1\nparent = 'deck'\n" + sway),
              HasSubstr("inlet[0].motion: cannot"));
}

TEST(Validation, ASpringPullsOnAFreeBody) {
  const auto between = [](const std::string& ends) {
    return refusal_with(solid("boat", "mass = 1") + solid("mast", "parent = 'boat'") + solid("pier") +
                        "[[spring]]\nstiffness = 1\nbetween = " + ends);
  };
  EXPECT_EQ(between("['mast', 'pier']"), "accepted");
  EXPECT_EQ(between("[[0, 1, 0], 'pier']\nparent = 'boat'"), "accepted");
  EXPECT_THAT(between("['baot', 'pier']"), HasSubstr(R"(did you mean "boat"?)"));
  EXPECT_THAT(between("['pier', [0, 0, 0]]"), HasSubstr("no end on a free body"));
  EXPECT_THAT(between("['boat', 'mast']"), HasSubstr("both ends on"));
  EXPECT_THAT(between("['boat', [0, 0]]"), HasSubstr("two ends"));
}

TEST(Validation, AnInletHasOneOpeningADirectionAndATime) {
  EXPECT_THAT(refusal_with(sizeless_inlet), HasSubstr("s.toml:12: inlet[0].radius: is missing"));
  EXPECT_THAT(refusal_with(sizeless_inlet + "radius = 1\nsize = [1, 1]"), HasSubstr("both given"));
  EXPECT_THAT(refusal_with(sizeless_inlet + "size = [1, 0]"), HasSubstr("size: is 0"));
  EXPECT_THAT(refusal_with(sizeless_inlet + "radius = 1\nstart = 2\nstop = 1"), HasSubstr("must not be before start"));
  EXPECT_THAT(refusal_with("[[inlet]]\nposition = [0, 0, 0]\nradius = 1\nvelocity = [0, 0, 0]"),
              HasSubstr("no direction"));
}

TEST(Validation, AForceFieldHasAnEffect) {
  EXPECT_THAT(refusal_with("[[force_field]]\n" + ball), HasSubstr("s.toml:12: force_field[0]: has no effect"));
  EXPECT_THAT(refusal_with("[[force_field]]\nvortex = { point = [0, 0, 0], axis = [0, 0, 0], strength = 1 }"),
              HasSubstr("vortex.axis: has no direction"));
  EXPECT_THAT(refusal_with("[[force_field]]\nacceleration = [1, 0, 0]\nscale = 2"), HasSubstr("applies to a shape"));
}

}  // namespace
}  // namespace upwell::test
