#include <gmock/gmock.h>

#include <span>

#include "support/measures.hpp"
#include "support/scenes.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

std::vector<std::string> warnings_of(const SceneBuilder& scene) { return check(scene.build()).warnings; }

TEST(Check, SumsUpAScene) {
  const SceneSummary summary =
      check(scenes::pool().add(Solid{"crate", Shape(Mesh(unit_cube())).with_scale(0.25)}).build());
  EXPECT_THAT(summary.cells, ElementsAre(20, 20, 20));
  EXPECT_EQ(summary.particles, 8 * (20 * 20 * 10 - 125));
  ASSERT_EQ(summary.meshes.size(), 1);
  EXPECT_EQ(summary.meshes[0].item, "solid.crate");
  EXPECT_EQ(summary.meshes[0].bounds.max, (Vec3{0.25, 0.25, 0.25}));
  EXPECT_THAT(summary.meshes[0].findings, ElementsAre());
  EXPECT_THAT(summary.warnings, ElementsAre());
}

TEST(Check, WarnsOfTheUsualSlips) {
  const Shape cube = Mesh(unit_cube());
  EXPECT_THAT(warnings_of(scenes::pool().solid(cube.with_position({3, 0, 0}))),
              ElementsAre(HasSubstr("outside the domain")));
  EXPECT_THAT(warnings_of(scenes::pool().solid(cube.with_scale(1000))),
              ElementsAre(HasSubstr("scale = 0.001"), HasSubstr("seeds no particle")));
  EXPECT_THAT(warnings_of(scenes::pool().solid(cube.with_scale(0.001))), ElementsAre(HasSubstr("smaller than a cell")));
  EXPECT_THAT(warnings_of(scenes::pool(0.001)), ElementsAre(HasSubstr("liquid[0]: seeds no particle")));
  EXPECT_THAT(warnings_of(scenes::weightless()), ElementsAre(HasSubstr("there is none")));
  EXPECT_THAT(warnings_of(scenes::pool().probe("p", ProbeKind::speed, {2, 0, 0})),
              ElementsAre(HasSubstr("will read 0")));
  EXPECT_THAT(warnings_of(scenes::pool().time({.fps = 5, .step = 0.2})), ElementsAre(HasSubstr("unstable")));
}

TEST(Check, WarnsOfAnOverflowAndOfABodyBeyondAWall) {
  const Inlet tap{.position = {0.5, 0.8, 0.5}, .radius = 0.2, .velocity = {0, -1, 0}};
  SceneBuilder filling = scenes::pool().time({.duration = 5}).add(tap);
  EXPECT_THAT(warnings_of(filling), ElementsAre(HasSubstr("will be compressed")));
  EXPECT_THAT(warnings_of(filling.open(Side::max_y)), ElementsAre());
  SceneBuilder dropping = scenes::pool().add(Solid{.shape = Sphere{{0.5, 2, 0.5}, 0.1}, .density = 500});
  EXPECT_THAT(warnings_of(dropping), ElementsAre(HasSubstr("outside the domain")));
  EXPECT_THAT(warnings_of(dropping.open(Side::max_y)), ElementsAre());
}

TEST(Check, WarnsOfAMeshOnlyIfItsInsideIsAGuess) {
  TriangleMesh two_sided = unit_cube();
  TriangleMesh tube{two_sided.vertices, {}};
  for (const auto& [a, b, c] : unit_cube().triangles) {
    two_sided.triangles.push_back({a, c, b});
    if (tube.vertices[a][1] + tube.vertices[b][1] != 2 * tube.vertices[c][1]) tube.triangles.push_back({a, b, c});
  }
  ASSERT_EQ(tube.triangles.size(), 8);
  const auto warnings = [](const TriangleMesh& mesh) {
    return warnings_of(scenes::pool().solid(Shape(Mesh(mesh)).with_scale(0.3)));
  };
  EXPECT_THAT(warnings(two_sided), ElementsAre());
  EXPECT_THAT(warnings(tube), ElementsAre(AllOf(HasSubstr("one open sheet"), HasSubstr("shell = true"))));
  EXPECT_THAT(warnings_of(scenes::pool().liquid(Shape(Mesh(tube)).with_scale(0.3))),
              ElementsAre(AllOf(HasSubstr("large holes"), Not(HasSubstr("shell")))));
}

TEST(Check, SaysWhatItFoundInAMesh) {
  TriangleMesh mesh = unit_cube();
  for (Triangle& triangle : std::span(mesh.triangles).subspan(2)) std::swap(triangle[0], triangle[1]);
  mesh.triangles.push_back(mesh.triangles.back());
  const SceneSummary summary = check(scenes::pool().solid(Shape(Mesh(mesh)).with_scale(0.3)).build());
  EXPECT_THAT(summary.meshes.at(0).findings,
              ElementsAre("1 inside-out part, turned", "2 flipped faces, turned", "1 doubled face, dropped"));
  EXPECT_THAT(summary.warnings, ElementsAre());
}

TEST(Check, CountsTheMeshersMemory) {
  const auto bytes = [](double detail) {
    return check(scenes::pool().surface({.detail = detail}).build()).expected_bytes;
  };
  EXPECT_GT(bytes(4), 2 * bytes(1));
}

TEST(Check, RefusesASceneThatCannotFitBeforeAllocating) {
  const Scene scene = scenes::dam_break(100'000).build();
  const auto names_the_remedy =
      ThrowsMessage<InputError>(AllOf(HasSubstr("GB of memory"), HasSubstr("try resolution = ")));
  EXPECT_THAT([&] { check(scene); }, names_the_remedy);
  EXPECT_THAT([&] { World{scene}; }, names_the_remedy);
}

TEST(Check, TheBuilderNamesTheValueThatIsWrong) {
  const auto refuses = [](const SceneBuilder& scene, const char* key) {
    EXPECT_THAT([&] { scene.build(); }, ThrowsMessage<InputError>(testing::StartsWith(key)));
  };
  refuses(SceneBuilder({1, 1, 1}), "domain.cell");
  refuses(scenes::pool().cell(2), "domain.cell");
  refuses(scenes::pool().solid(Sphere{{0, 0, 0}, -1}), "solid[0].sphere.radius");
  refuses(scenes::pool().solid(Mesh({{{0, 0, 0}}, {{0, 1, 2}}})), "solid[0].mesh");
  refuses(scenes::pool().liquid(scenes::below(1), {infinity, 0, 0}), "liquid[1].velocity");
  refuses(scenes::pool().probe("a", ProbeKind::speed, {}).probe("a", ProbeKind::speed, {}), R"("a": probe[1].name)");
}

}  // namespace
}  // namespace upwell::test
