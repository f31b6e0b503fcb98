#include "support/scene_text.hpp"

namespace upwell::test {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::VariantWith;

const std::string items = R"(connected_to = [1, 2, 3]
parent = "tank"

[[solid]]
name = "tank"
box = { min = [0, 0, 0], max = [1, 1, 1] }
rotation = [0, 0, 270]
shell = true
motion = [{ time = 0 }, { time = 2, position = [2, 0, 0], rotation = [0, 0, 360] }]
interpolation = "smooth"

[[solid]]
name = "wheel"
sphere = { center = [0, 0, 0], radius = 1 }
density = 500
hinge = { point = [1, 2, 3], axis = [1, 0, 0] }

[[spring]]
name = "line"
between = ["wheel", [4, 5, 6]]
stiffness = 200
damping = 3
length = 0.5

[[inlet]]
name = "tap"
position = [1, 2, 3]
size = [0.25, 0.5]
velocity = [4, 5, 6]
start = 1
stop = 2
motion = { amplitude = [1, 0, 0], angle = [0, 0, 4], period = 1.5 }

[[drain]]
name = "plug"
parent = "tank"
sphere = { center = [0, 0, 0], radius = 0.5 }

[[force_field]]
name = "wind"
acceleration = [1, 0, 0]
attract = { point = [1, 2, 3], strength = -4 }
vortex = { point = [4, 5, 6], axis = [0, 0, 1], strength = 7 }
)";

TEST(SceneItems, EveryKeyReachesItsField) {
  const Scene scene = scene_with(items, {"domain.open=['+y', '-x']"});
  EXPECT_THAT(scene.domain.open, ElementsAre(Side::max_y, Side::min_x));
  EXPECT_THAT(scene.liquids.at(0), FieldsAre("water", _, _, _, Vec3{1, 2, 3}, "tank"));
  EXPECT_TRUE(scene.solids.at(0).shell);
  EXPECT_THAT(scene.solids[0].motion, Optional(VariantWith<Keyframes>(FieldsAre(_, Interpolation::smooth))));
  EXPECT_EQ(scene.solids.at(1).density, 500);
  EXPECT_THAT(scene.solids[1].hinge, Optional(FieldsAre(Vec3{1, 2, 3}, Vec3{1, 0, 0})));
  EXPECT_THAT(scene.springs.at(0),
              FieldsAre("line", ElementsAre(SpringEnd("wheel"), SpringEnd(Vec3{4, 5, 6})), 200, 3, 0.5, ""));
  EXPECT_THAT(scene.inlets.at(0),
              FieldsAre("tap", Vec3{1, 2, 3}, std::nullopt, std::array{0.25, 0.5}, Vec3{4, 5, 6}, 1, 2,
                        Optional(VariantWith<Sine>(FieldsAre(Vec3{1, 0, 0}, Vec3{0, 0, 4}, 1.5))), ""));
  EXPECT_THAT(scene.drains.at(0), FieldsAre("plug", _, "tank"));
  EXPECT_THAT(scene.force_fields.at(0),
              FieldsAre("wind", testing::Eq(std::nullopt), Vec3{1, 0, 0}, Optional(FieldsAre(Vec3{1, 2, 3}, -4)),
                        Optional(FieldsAre(Vec3{4, 5, 6}, Vec3{0, 0, 1}, 7)), ""));
}

TEST(SceneItems, AKeyWithoutARotationHasTheFixedAnglesAsTheyAreWritten) {
  const Rigid halfway = Kinematics(scene_with(items)).solid_pose(0, 1);
  EXPECT_TRUE(is_near(halfway({std::sqrt(2), 0, 0}), {2, -1, 0}));
}

TEST(SceneItems, OverridesReachEveryListAndDropTheirRivals) {
  const Scene scene = scene_with(
      items, {"solid.wheel.mass=2", "solid.tank.motion[1].time=4", "inlet.tap.radius=0.5", "spring.line.damping=0",
              "drain.plug.sphere.radius=2", "force_field.wind.box={min=[0,0,0],max=[1,1,1]}"});
  EXPECT_EQ(std::tie(scene.solids[1].mass, scene.solids[1].density), std::tuple(2, std::nullopt));
  EXPECT_EQ(Kinematics(scene).solid_pose(0, 2).position.x, 1);
  EXPECT_EQ(std::tie(scene.inlets[0].radius, scene.inlets[0].size), std::tuple(0.5, std::nullopt));
  EXPECT_EQ(scene.springs[0].damping, 0);
  EXPECT_EQ(std::get<Sphere>(scene.drains[0].shape.geometry).radius, 2);
  EXPECT_TRUE(scene.force_fields[0].shape);
}

TEST(SceneItems, AWrongFormNamesTheRightOne) {
  const auto refusal = [](const std::string& set) { return refusal_of([&] { scene_with(items, {set}); }); };
  EXPECT_THAT(refusal("domain.open=['top']"), HasSubstr(R"("-x", "+x", "-y")"));
  EXPECT_THAT(refusal("inlet.tap.size=[1,1,1]"), HasSubstr("[width, height]"));
  EXPECT_THAT(refusal("solid.tank.motion[2].time=4"), HasSubstr("set all of motion"));
  EXPECT_THAT(refusal("solid.tnak.mass=2"), HasSubstr("names no key inside any solid; the scene has solid.tank, "));
  EXPECT_THAT(refusal("solid.tank.node=Lid"), HasSubstr("solid[0].node: chooses an object"));
  EXPECT_THAT(refusal("solid.tank.motion=path.xlsx"), HasSubstr("save it as .csv"));
  EXPECT_THAT(refusal("solid.tank.motion=gone.csv"), HasSubstr("paths are relative to the scene file"));
}

TEST(SceneItems, AnAddedOneIsNotBlamedOnTheFile) {
  const std::string ball = "[[solid]]\nsphere = { center = [0.5, 0.5, 0.5], radius = 0.1 }\n";
  const auto refusal = [&](const auto& item) {
    return refusal_of([&] { World(scene_with(ball), {.backend = BackendKind::cpu}).add(item); });
  };
  const Sphere wrong{{0, 0, 0}, -1};
  EXPECT_THAT(refusal(Solid{.name = "barrel", .shape = wrong}), testing::StartsWith(R"("barrel": solid[)"));
  EXPECT_THAT(refusal(Solid{.shape = wrong}), testing::StartsWith("solid["));
  EXPECT_THAT(refusal(Liquid{.name = "pond", .shape = wrong}), testing::StartsWith(R"("pond": liquid[)"));
}

TEST(SceneItems, TheirTextReadsBackAsItself) {
  const std::string text = parse_scene_file(small_scene + items).text();
  EXPECT_EQ(parse_scene_file(text).text(), text);
}

}  // namespace
}  // namespace upwell::test
