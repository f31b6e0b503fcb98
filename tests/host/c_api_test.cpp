#include <gmock/gmock.h>
#include <malloc.h>

#include <thread>

#include "support/c_world.hpp"
#include "support/measures.hpp"

namespace upwell::test {
namespace {

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

testing::AssertionResult fails_with(upw_status found, upw_status expected, const char* text) {
  if (found == expected && std::string_view(upw_last_error()).find(text) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << found << ": " << upw_last_error();
}

TEST(CApi, StaleHandlesStayStale) {
  const CWorld world;
  const CWorld other;
  upw_solid_def def = upw_default_solid_def();
  def.shape = upw_sphere({0.6F, 0, 0.2F}, 0.1F);
  upw_solid first{};
  upw_solid second{};
  EXPECT_OK(upw_add_solid(world.handle, &def, &first));
  def.parent = first;
  EXPECT_TRUE(fails_with(upw_add_solid(other.handle, &def, nullptr), UPW_STALE_HANDLE, "not this world's"));
  EXPECT_OK(upw_add_solid(world.handle, &def, &second));
  EXPECT_OK(upw_remove_solid(first));
  def.parent = {};
  upw_solid third{};
  EXPECT_OK(upw_add_solid(world.handle, &def, &third));
  EXPECT_EQ(upw_remove_solid(first), UPW_STALE_HANDLE);
  EXPECT_EQ(upw_remove_solid(second), UPW_STALE_HANDLE);
  EXPECT_EQ(upw_remove_solid({}), UPW_STALE_HANDLE);
  EXPECT_EQ(upw_find_solid(world.handle, "rock", &first), UPW_NOT_FOUND);

  EXPECT_OK(upw_begin_step(world.handle, 1e4));
  EXPECT_OK(upw_destroy_world(world.handle));
  const CWorld next;
  EXPECT_EQ(upw_remove_solid(third), UPW_STALE_HANDLE);
  EXPECT_EQ(upw_step(world.handle, 0.01, nullptr), UPW_STALE_HANDLE);
  EXPECT_EQ(upw_destroy_world(world.handle), UPW_STALE_HANDLE);
}

TEST(CApi, ADeepPoolKeepsItsInteriorInTheInventory) {
  upw_scene_def scene = upw_default_scene_def();
  scene.size = {0.4F, 2, 0.4F};
  scene.cell = 0.05F;
  scene.adaptive = UPW_ADAPTIVE_FULL;
  const CWorld world(scene, c_on_cpu());
  upw_liquid_def water = upw_default_liquid_def();
  water.shape = upw_box({0, 0, 0}, {1, 1.5F, 1});
  EXPECT_OK(upw_add_liquid(world.handle, &water));
  const upw_stats stats = world.step(0.05);
  EXPECT_NEAR(stats.inventory_volume / stats.volume, 0.8, 1e-3);
  EXPECT_NEAR(stats.inventory_peak_fill, 1, 1e-3);
  scene.adaptive = 4;
  upw_world none{};
  EXPECT_TRUE(fails_with(upw_create_world(&scene, nullptr, &none), UPW_BAD_INPUT, "adaptive"));
}

TEST(CApi, NullPointersAndNansAreErrorsThatChangeNothing) {
  const CWorld world;
  const upw_world handle = world.handle;
  upw_world none{};
  EXPECT_TRUE(fails_with(upw_create_world(nullptr, nullptr, &none), UPW_BAD_INPUT, "scene: is null"));
  EXPECT_TRUE(fails_with(upw_load_world("missing.toml", nullptr, &none), UPW_BAD_INPUT, "missing.toml"));
  EXPECT_TRUE(fails_with(upw_parse_world("[domain]\nsise = 1", nullptr, &none), UPW_BAD_INPUT, "size"));
  EXPECT_TRUE(fails_with(upw_add_inlet(handle, nullptr, nullptr), UPW_BAD_INPUT, "null"));
  EXPECT_TRUE(fails_with(upw_query_heights(handle, nullptr, 1, nullptr), UPW_BAD_INPUT, "null"));
  EXPECT_TRUE(fails_with(upw_step(handle, no_number, nullptr), UPW_BAD_INPUT, "nan"));
  EXPECT_TRUE(fails_with(upw_begin_step(handle, -1), UPW_BAD_INPUT, "seconds"));
  EXPECT_TRUE(fails_with(upw_set_gravity(handle, {0, no_number, 0}), UPW_BAD_INPUT, "nan"));
  const upw_vec3 point{no_number, 0, 0};
  float answer = 0;
  EXPECT_TRUE(fails_with(upw_query_pressures(handle, &point, 1, &answer), UPW_BAD_INPUT, "query 0"));

  upw_solid_def def{};
  EXPECT_TRUE(fails_with(upw_add_solid(handle, &def, nullptr), UPW_BAD_INPUT, "upw_default_"));
  def = upw_default_solid_def();
  EXPECT_TRUE(fails_with(upw_add_solid(handle, &def, nullptr), UPW_BAD_INPUT, "shape: is missing"));
  def.shape = upw_sphere({9, 9, 9}, 0.1F);
  upw_solid ball{};
  EXPECT_OK(upw_add_solid(handle, &def, &ball));
  const upw_pose pose{point, {0, 0, 0, 1}};
  EXPECT_TRUE(fails_with(upw_set_solid_pose(ball, &pose), UPW_BAD_INPUT, "pose.position"));
  const upw_host_body body = upw_default_host_body();
  EXPECT_TRUE(fails_with(upw_set_body(ball, &body), UPW_BAD_INPUT, "body.mass"));
  const upw_particle_arrays arrays = upw_default_particle_arrays();
  EXPECT_TRUE(fails_with(upw_copy_particles(handle, &arrays, nullptr), UPW_TOO_SMALL, "2304 particles"));
  upw_device_buffers buffers{};
  EXPECT_TRUE(fails_with(upw_get_particle_buffers(handle, &buffers), UPW_BAD_INPUT, "cpu"));

  const CWorld untouched;
  world.step(0.05);
  untouched.step(0.05);
  EXPECT_EQ(world.positions(), untouched.positions());
}

TEST(CApi, SpareRoomMustBeZero) {
  const CWorld world;
  upw_limits limits{};
  EXPECT_OK(upw_set_limits(world.handle, &limits));
  limits.reserved[3] = 1;
  EXPECT_TRUE(fails_with(upw_set_limits(world.handle, &limits), UPW_BAD_INPUT, "limits.reserved"));
  upw_shape shape = upw_sphere({0, 0, 0}, 0.1F);
  shape.reserved[0] = 1;
  EXPECT_TRUE(fails_with(upw_remove_liquid(world.handle, &shape), UPW_BAD_INPUT, "shape.reserved"));
}

TEST(CApi, AMessageNamesAnItemThatHasAName) {
  const CWorld world;
  upw_solid_def def = upw_default_solid_def();
  def.shape = upw_sphere({0, 0, 0}, -1);
  EXPECT_TRUE(fails_with(upw_add_solid(world.handle, &def, nullptr), UPW_BAD_INPUT, "solid[0].sphere.radius: "));
  def.name = "crate";
  EXPECT_TRUE(
      fails_with(upw_add_solid(world.handle, &def, nullptr), UPW_BAD_INPUT, R"("crate": solid[0].sphere.radius: )"));
}

TEST(CApi, AMeshComesFromStridedArraysAndOutlivesItsHandle) {
  const CWorld world;
  const TriangleMesh cube = unit_cube();
  std::vector<std::array<float, 5>> vertices;
  vertices.reserve(cube.vertices.size());
  for (const auto& [x, y, z] : cube.vertices) vertices.push_back({x, y, z, no_number, no_number});
  std::vector<std::uint16_t> indices;
  for (const Triangle& triangle : cube.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
  upw_mesh_def def{sizeof def,           2, vertices.data(), sizeof vertices[0], vertices.size(), indices.data(),
                   cube.triangles.size()};
  upw_mesh mesh{};
  EXPECT_OK(upw_create_mesh(world.handle, &def, &mesh));
  upw_solid_def solid = upw_default_solid_def();
  solid.shape = upw_mesh_shape(mesh);
  solid.shape.scale = {0.1F, 0.2F, 0.3F};
  EXPECT_OK(upw_add_solid(world.handle, &solid, nullptr));
  EXPECT_OK(upw_destroy_mesh(mesh));
  EXPECT_NEAR(world.step(0.01).volume, 0.036 - 0.006, 1e-9);
  EXPECT_EQ(upw_add_solid(world.handle, &solid, nullptr), UPW_STALE_HANDLE);
  indices[4] = 8;
  EXPECT_EQ(upw_create_mesh(world.handle, &def, &mesh), UPW_BAD_INPUT);
}

TEST(CApi, QueriesReadTheLastEndedStepWhileTheNextRuns) {
  const CWorld world;
  const auto depth = [&] {
    const upw_vec3 point{0.5F, 0, 0.2F};
    float found = -1;
    EXPECT_OK(upw_query_heights(world.handle, &point, 1, &found));
    return found;
  };
  EXPECT_OK(upw_begin_step(world.handle, 0.4));
  for (bool done = false; !done;) {
    EXPECT_OK(upw_is_step_done(world.handle, &done));
    ASSERT_EQ(depth(), 0);
  }
  EXPECT_TRUE(fails_with(upw_step(world.handle, 0.1, nullptr), UPW_BAD_INPUT, "upw_end_step"));
  upw_stats stats{};
  EXPECT_OK(upw_end_step(world.handle, &stats));
  EXPECT_EQ(stats.time, 0.4);
  EXPECT_GT(depth(), 0.05);
  EXPECT_OK(upw_reset_world(world.handle));
  EXPECT_EQ(depth(), 0);
}

TEST(CApi, TwoWorldsStepAtOnceOnTwoThreads) {
  const std::array<CWorld, 3> worlds;
  const auto run = [](const CWorld& world) {
    for (int frame = 0; frame < 20; ++frame) world.step(1.0 / 60);
  };
  run(worlds[0]);
  {
    const std::jthread first(run, std::cref(worlds[1]));
    const std::jthread second(run, std::cref(worlds[2]));
  }
  EXPECT_EQ(worlds[1].positions(), worlds[0].positions());
  EXPECT_EQ(worlds[2].positions(), worlds[0].positions());
}

// The sanitizers' run finds what can no longer be reached. This also finds what is only never used again.
TEST(CApi, AThousandWorldsLeakNothing) {
  const auto churn = [](int count) {
    for (int i = 0; i < count; ++i) {
      const CWorld world;
      if (i % 10 == 0) upw_begin_step(world.handle, 0.01);
    }
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  const double warm = churn(50);
  EXPECT_LT(churn(1000) - warm, 16 * 1000);
}

}  // namespace
}  // namespace upwell::test
