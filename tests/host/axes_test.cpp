#include "support/c_world.hpp"
#include "support/measures.hpp"

namespace upwell::test {
namespace {

/// A host's axes, written out apart from the library's map.
struct Engine {
  upw_axes axes;
  /// From y up and right-handed.
  dvec3 (*turn)(const dvec3& v);
  double hand;

  dvec3 place(const dvec3& v) const { return turn(v) * static_cast<double>(axes.units_per_meter); }
  upw_vec3 point(const dvec3& v) const { return std::bit_cast<upw_vec3>(vec3(place(v))); }
  upw_vec3 spin(const dvec3& v) const { return std::bit_cast<upw_vec3>(vec3(hand * turn(v))); }
  upw_vec3 sizes(const dvec3& v, int power) const {
    return std::bit_cast<upw_vec3>(vec3(glm::abs(turn(v)) * std::pow(axes.units_per_meter, power)));
  }
  upw_vec3 low(const dvec3& a, const dvec3& b) const {
    return std::bit_cast<upw_vec3>(vec3(glm::min(place(a), place(b))));
  }
  upw_shape box(const dvec3& a, const dvec3& b) const {
    return upw_box(low(a, b), std::bit_cast<upw_vec3>(vec3(glm::max(place(a), place(b)))));
  }
  upw_world_def def() const {
    upw_world_def made = c_on_cpu();
    made.axes = axes;
    return made;
  }
};

const Engine plain_engine{{.units_per_meter = 1}, [](const dvec3& v) { return v; }, 1};
const std::array mirrored_engines{Engine{upw_unity_axes(), [](const dvec3& v) { return dvec3(v.x, v.y, -v.z); }, -1},
                                  Engine{upw_unreal_axes(), [](const dvec3& v) { return dvec3(-v.z, v.x, v.y); }, -1}};

dvec3 wide(const upw_vec3& v) { return {v.x, v.y, v.z}; }

struct Spun {
  upw_solid_state body;
  dvec3 centre;
  upw_vec3 flow;
  double drained;
};

/// A scene with no symmetry, in which everything that has a hand takes part.
Spun spin_in(const Engine& engine) {
  const dvec3 size(0.8, 0.6, 0.6);
  upw_scene_def scene = upw_default_scene_def();
  scene.origin = engine.low({0, 0, 0}, size);
  scene.size = engine.sizes(size, 1);
  scene.cell = 0.05F * engine.axes.units_per_meter;
  const dvec3 open = engine.turn({0, 0, 1});
  for (int side = 0; side < 6; ++side) scene.open_sides |= open == dvec3(step_to(side)) ? 1 << side : 0;
  const CWorld world(scene, engine.def());

  upw_liquid_def water = upw_default_liquid_def();
  water.shape = engine.box({0, 0, 0.2}, {0.6, 0.3, 0.6});
  water.angular_velocity = engine.spin({0, 2, 0});
  EXPECT_OK(upw_add_liquid(world.handle, &water));
  upw_force_field_def swirl = upw_default_force_field_def();
  swirl.vortex_point = engine.point({0.3, 0, 0.3});
  swirl.vortex_axis = engine.spin({0, 1, 0});
  swirl.vortex_strength = 3 * engine.axes.units_per_meter;
  EXPECT_OK(upw_add_force_field(world.handle, &swirl, nullptr));
  upw_solid_def def = upw_default_solid_def();
  def.shape = engine.box(dvec3(-1), dvec3(1));
  def.shape.scale = engine.sizes({0.15, 0.06, 0.09}, 0);
  upw_solid solid{};
  EXPECT_OK(upw_add_solid(world.handle, &def, &solid));
  const upw_vec3 tilt = engine.spin({0.1, 0.2, 0.3});
  const upw_host_body body{sizeof body,
                           {engine.point({0.3, 0.27, 0.4}), {tilt.x, tilt.y, tilt.z, 1}},
                           engine.point({0.2, 0, 0}),
                           engine.spin({1, 0, 2}),
                           2,
                           engine.point({0.02, 0, 0.01}),
                           engine.sizes({0.01, 0.02, 0.03}, 2),
                           {0, 0, 0, 1}};
  EXPECT_OK(upw_set_body(solid, &body));

  Spun result{.drained = world.step(0.08).drained};
  EXPECT_OK(upw_get_solid_state(solid, &result.body));
  const upw_vec3 point = engine.point({0.1, 0.1, 0.3});
  EXPECT_OK(upw_query_velocities(world.handle, &point, 1, &result.flow));
  result.centre = mean_of(world.positions());
  return result;
}

TEST(HostAxes, TheSameSceneRunsAlikeInEachEnginesTerms) {
  const Spun expected = spin_in(plain_engine);
  ASSERT_GT(expected.drained, 0);
  for (const Engine& engine : mirrored_engines) {
    const Spun found = spin_in(engine);
    const auto error = [](const dvec3& a, const dvec3& b) { return glm::distance(a, b) / glm::length(b); };
    const double units = engine.axes.units_per_meter;
    EXPECT_NEAR(found.drained / expected.drained, 1, 0.02);
    EXPECT_LT(error(found.centre, engine.place(expected.centre)), 0.01);
    EXPECT_LT(error(wide(found.flow), engine.place(wide(expected.flow))), 0.02);
    EXPECT_LT(error(wide(found.body.impulse), engine.place(wide(expected.body.impulse))), 0.02);
    EXPECT_LT(error(wide(found.body.angular_velocity), -engine.turn(wide(expected.body.angular_velocity))), 0.02);
    EXPECT_LT(error(wide(found.body.angular_impulse), -units * engine.place(wide(expected.body.angular_impulse))),
              0.02);
  }
}

TEST(HostAxes, ASceneFileIsNotMirroredAndItsSurfaceFacesOut) {
  const char* text =
      "domain = { size = [1, 0.6, 0.4], cell = 0.05 }\ntime.duration = 1\n"
      "liquid = [{ box = { min = [0, 0, 0], max = [0.4, 0.2, 0.3] } }]";
  const std::vector<Float3> expected = CWorld(text, c_on_cpu()).positions();
  for (const Engine& engine : mirrored_engines) {
    const CWorld world(text, engine.def());
    EXPECT_LT(glm::distance(to_glm(world.positions()[77]), engine.place(to_glm(expected[77]))), 1e-4);
    upw_info info{};
    EXPECT_OK(upw_get_info(world.handle, &info));
    EXPECT_LT(glm::distance(wide(info.origin), wide(engine.low({0, 0, 0}, {1, 0.6, 0.4}))), 1e-4);

    upw_surface_arrays arrays = upw_default_surface_arrays();
    EXPECT_OK(upw_build_surface(world.handle, nullptr, &arrays.vertex_capacity, &arrays.triangle_capacity));
    std::vector<Float3> positions(arrays.vertex_capacity);
    std::vector<Triangle> triangles(arrays.triangle_capacity);
    arrays.positions = positions.data();
    arrays.triangles = triangles.data();
    EXPECT_OK(upw_copy_surface(world.handle, &arrays));
    // A left hand sees clockwise what the right hand's formula calls counter-clockwise.
    const double units = engine.axes.units_per_meter;
    EXPECT_NEAR(enclosed_volume(positions, triangles) / std::pow(units, 3), engine.axes.clockwise ? 0.024 : -0.024,
                5e-4);

    const upw_ray down{engine.point({0.2, 0.5, 0.1}), engine.point({0, -1, 0}), INFINITY};
    upw_ray_hit hit{};
    float level = 0;
    EXPECT_OK(upw_query_rays(world.handle, &down, 1, &hit));
    EXPECT_OK(upw_query_levels(world.handle, &down.origin, 1, &level));
    EXPECT_NEAR(hit.distance / units, 0.3, 0.002);
    EXPECT_NEAR(level / units, 0.2, 0.002);
    EXPECT_LT(glm::distance(wide(hit.normal), engine.turn({0, 1, 0})), 1e-3);
  }
}

}  // namespace
}  // namespace upwell::test
