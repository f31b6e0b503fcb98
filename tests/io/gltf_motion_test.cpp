#include <nlohmann/json.hpp>
#include <numbers>

#include "support/cube_files.hpp"
#include "support/scene_text.hpp"

namespace upwell::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
const std::string moving_cube = "mesh = 'a.gltf'\nmotion = 'a.gltf'\nnode = 'Cube'\n";
const std::string unit_ball = "sphere = { center = [0, 0, 0], radius = 1 }\nmotion = 'a.gltf'\n";

/// A file in which "Arm" stands at y = 2 and carries "Cube", a unit cube that is scaled by 2, turned a quarter about z
/// and moved to x = 3. "Table" is another cube, at the origin.
class GltfMotion : public testing::Test {
 protected:
  enum Node { arm, box, table };

  GltfMotion() {
    folder.write("data/cube.bin", cube_files()["data/cube.bin"]);
    gltf["nodes"] = json::parse(R"([
      {"name": "Arm", "translation": [0, 2, 0], "children": [1]},
      {"name": "Cube", "mesh": 0, "translation": [3, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 2, 2]},
      {"name": "Table", "mesh": 0}])");
    gltf["scenes"][0]["nodes"] = {arm, table};
  }

  std::size_t add_accessor(const std::vector<float>& values, std::size_t width) {
    const std::size_t bytes = values.size() * sizeof(float);
    const std::string name = std::to_string(gltf["buffers"].size()) + ".bin";
    folder.write(name, {reinterpret_cast<const char*>(values.data()), bytes});
    gltf["bufferViews"].push_back({{"buffer", gltf["buffers"].size()}, {"byteLength", bytes}});
    gltf["buffers"].push_back({{"uri", name}, {"byteLength", bytes}});
    gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                 {"componentType", 5126},
                                 {"count", values.size() / width},
                                 {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
    return gltf["accessors"].size() - 1;
  }

  /// With keys at 0 s and 2 s.
  void animate(Node node, const std::string& path, const std::vector<float>& values,
               const std::string& interpolation = "LINEAR") {
    json animation;
    animation["samplers"][0] = {{"input", add_accessor({0, 2}, 1)},
                                {"output", add_accessor(values, path == "rotation" ? 4 : 3)},
                                {"interpolation", interpolation}};
    animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
    gltf["animations"].push_back(animation);
  }

  SceneFile read(const std::string& solid, const Overrides& overrides = {}) const {
    folder.write("a.gltf", gltf.dump());
    return parse_scene_file(small_scene + "[[solid]]\n" + solid, folder / "s.toml", overrides);
  }

  std::string refusal(const std::string& solid) const {
    return refusal_of([&] { read(solid); });
  }

  static dvec3 position_at(const SceneFile& file, double time) {
    return Kinematics(file.scene()).solid_pose(0, time).position;
  }

  /// Of the solid's mesh, in the world.
  static Bounds bounds_at(const SceneFile& file, double time) {
    const Shape& shape = file.scene().solids.at(0).shape;
    const Rigid pose = Kinematics(file.scene()).solid_pose(0, time);
    Bounds bounds;
    for (const Float3& vertex : std::get<Mesh>(shape.geometry).data().vertices) {
      bounds.add(pose(to_glm(shape.scale) * to_glm(vertex)));
    }
    return bounds;
  }

  Folder folder;
  json gltf = json::parse(cube_files()["cube.gltf"]);
};

TEST_F(GltfMotion, ANodeIsOneObjectWithItsChildrenWhereTheFileShowsIt) {
  const Bounds bounds = bounds_at(read("mesh = 'a.gltf'\nnode = 'Arm'"), 0);
  EXPECT_TRUE(is_near(bounds.low, {1, 2, 0}, 1e-5));
  EXPECT_TRUE(is_near(bounds.high, {3, 4, 2}, 1e-5));
  EXPECT_THAT(refusal("mesh = 'a.gltf'\nnode = 'cube'"),
              HasSubstr(R"(has no node "cube", only "Arm", "Cube", "Table"; did you mean "Cube"?)"));
}

TEST_F(GltfMotion, AnObjFileHasNodesTooAndAnStlFileHasNone) {
  folder.write("two.obj", "o Low\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no High\nv 0 0 5\nf 2 3 4\n");
  EXPECT_EQ(bounds_at(read("mesh = 'two.obj'\nnode = 'Low'"), 0).high, dvec3(1, 1, 0));
  EXPECT_THAT(refusal("mesh = 'two.obj'\nnode = 'x'"), HasSubstr(R"(only "Low", "High")"));
  EXPECT_THAT(refusal("mesh = 'a.stl'\nnode = 'x'"), HasSubstr("no named objects"));
}

TEST_F(GltfMotion, MeshAndMotionOfOneNodeLandWhereTheFileShowsThem) {
  animate(box, "translation", {3, 0, 0, 5, 0, 0});
  EXPECT_TRUE(is_near(bounds_at(read(moving_cube), 0).low, {1, 2, 0}, 1e-5));
  EXPECT_TRUE(is_near(bounds_at(read(moving_cube), 1).high, {4, 4, 2}, 1e-5));
  EXPECT_TRUE(is_near(bounds_at(read(moving_cube, {"domain.up=z"}), 1).low, {2, -2, 2}, 1e-5));
  EXPECT_TRUE(is_near(bounds_at(read(moving_cube + "scale = [-1, 1, 1]"), 1).low, {-4, 2, 0}, 1e-5));
  const SceneFile placed = read(moving_cube + "scale = 0.5\nrotation = [0, 0, 90]\nposition = [10, 0, 0]");
  EXPECT_TRUE(is_near(bounds_at(placed, 1).low, {8, 1, 0}, 1e-5));
}

TEST_F(GltfMotion, AMirroredNodeWithoutANameLandsThereToo) {
  gltf["nodes"][box]["scale"] = {-2, 2, 2};
  gltf["nodes"][box].erase("name");
  animate(box, "translation", {3, 0, 0, 5, 0, 0});
  const Bounds bounds = bounds_at(read("mesh = 'a.gltf'\nmotion = 'a.gltf'"), 1);
  EXPECT_TRUE(is_near(bounds.low, {2, 0, 0}, 1e-5));
  EXPECT_TRUE(is_near(bounds.high, {4, 2, 2}, 1e-5));
}

TEST_F(GltfMotion, AnyOtherShapeRidesOnTheNodesFrame) {
  animate(box, "translation", {3, 0, 0, 5, 0, 0});
  folder.write("other.stl", cube_files()["text.stl"]);
  EXPECT_TRUE(is_near(position_at(read(unit_ball), 1), {4, 2, 0}));
  EXPECT_TRUE(is_near(bounds_at(read(moving_cube, {"solid[0].mesh=other.stl"}), 1).low, {3, 2, 0}, 1e-5));
}

TEST_F(GltfMotion, ATurningParentSwingsItsChildAlongAnArc) {
  animate(arm, "rotation", {0, 0, 0, 1, 0, 0, half_root, half_root});
  const double angle = 0.6789 * std::numbers::pi / 4;
  EXPECT_TRUE(is_near(position_at(read(moving_cube), 0.6789), {3 * std::cos(angle), 2 + 3 * std::sin(angle), 0}, 1e-6));
}

TEST_F(GltfMotion, ACubicSplineFollowsItsTangentsUnlessTheSceneSaysOtherwise) {
  animate(table, "translation", {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 4, 0, 8, 4, 0, 9, 9, 9}, "CUBICSPLINE");
  EXPECT_TRUE(is_near(position_at(read(unit_ball), 0.5), {0.125, 0.25, 0}, 1e-6));
  EXPECT_TRUE(is_near(position_at(read(unit_ball + "interpolation = 'linear'"), 0.5), {2, 1, 0}));
}

TEST_F(GltfMotion, AStepTakesTheFrameBeforeIt) {
  animate(table, "translation", {0, 0, 0, 1, 0, 0}, "STEP");
  const SceneFile file = read(unit_ball, {"time.fps=10"});
  EXPECT_NEAR(position_at(file, 1.9).x, 0, 1e-9);
  EXPECT_NEAR(position_at(file, 1.95).x, 0.5, 1e-9);
  EXPECT_EQ(position_at(file, 2).x, 1);
}

TEST_F(GltfMotion, BuffersMayBeEmbeddedAndRotationsQuantised) {
  animate(table, "rotation", {0, 0, 0, 1, 0, 0, 0, 1});
  // The bytes 0, 0, 0, 127 and 0, 0, -90, 90.
  gltf["buffers"].back()["uri"] = "data:application/octet-stream;base64,AAAAfwAAplo=";
  gltf["bufferViews"].back()["byteLength"] = 8;
  gltf["accessors"].back()["componentType"] = 5120;
  EXPECT_TRUE(is_near(Kinematics(read(unit_ball).scene()).solid_pose(0, 2)({1, 0, 0}), {0, -1, 0}));
}

TEST_F(GltfMotion, OnlyAScaleThatChangesIsRefused) {
  animate(box, "scale", {2, 2, 2, 2, 2.00001, 2});
  EXPECT_EQ(refusal(moving_cube), "accepted");
  animate(arm, "scale", {1, 1, 1, 1, 2, 1});
  EXPECT_THAT(refusal(moving_cube), HasSubstr(R"(changes the scale of "Cube" at 2 s)"));
}

TEST_F(GltfMotion, AnUnclearChoiceListsWhatIsAnimated) {
  EXPECT_THAT(refusal(moving_cube), HasSubstr("animates no node"));
  animate(table, "translation", {0, 0, 0, 1, 0, 0});
  EXPECT_THAT(refusal(moving_cube), HasSubstr(R"(does not move "Cube"; it animates "Table")"));
  animate(arm, "translation", {0, 0, 0, 1, 0, 0});
  EXPECT_THAT(refusal(unit_ball), HasSubstr(R"(animates "Arm", "Table"; choose one with node)"));
  animate(arm, "translation", {0, 0, 0, 2, 0, 0});
  EXPECT_THAT(refusal(moving_cube), HasSubstr("several animations"));
}

TEST_F(GltfMotion, ADamagedFileIsRefused) {
  animate(box, "translation", {3, 0, 0, 5, 0, 0});
  const json whole = gltf;
  const std::map<std::string, json> faults{{"/accessors/3/count", 3},       {"/accessors/3/byteOffset", -4},
                                           {"/accessors/2/count", 1},       {"/accessors/2/type", "VEC3"},
                                           {"/bufferViews/3/buffer", 9},    {"/nodes/1/children", json::array({0})},
                                           {"/nodes/0/translation", "far"}, {"/animations/0/channels/0/sampler", 1}};
  for (const auto& [place, value] : faults) {
    gltf = whole;
    gltf[json::json_pointer(place)] = value;
    EXPECT_THAT(refusal(unit_ball), HasSubstr("a.gltf is cut off or damaged")) << place;
  }
  const std::string glb = cube_files()["cube.glb"];
  for (const std::size_t kept : {std::size_t{0}, std::size_t{10}, glb.size() - 1, glb.size()}) {
    folder.write("cut.glb", glb.substr(0, kept));
    EXPECT_THAT(refusal("mesh = 'builtin:rock'\nmotion = 'cut.glb'"),
                HasSubstr(kept < glb.size() ? "cut off" : "animates no node"));
  }
}

TEST_F(GltfMotion, ABakesSceneRunsFromItsInputsAlone) {
  animate(box, "translation", {3, 0, 0, 5, 0, 0});
  const SceneFile file = read(moving_cube);
  const Folder bake;
  for (const auto& [name, bytes] : file.inputs()) bake.write(name, bytes);
  EXPECT_THAT(bake.list("inputs"), testing::ElementsAre("1.bin", "2.bin", "a.gltf", "data/cube.bin"));
  EXPECT_EQ(bounds_at(read_scene_file(bake.write("scene.toml", file.text())), 1).low, bounds_at(file, 1).low);
}

}  // namespace
}  // namespace upwell::test
