// Compiling the kernels takes longer than all of these pictures, so CTest runs the suite as one process.
#include <gtest/gtest.h>

#include <numbers>

#include "support/picture_rig.hpp"

namespace upwell::test {
namespace {

using glm::dvec2;
using std::numbers::pi;

Frame level_pool(double depth) {
  return {pool_mesh({0, 0}, {1, 1}, [depth](double /*x*/, double /*z*/) { return depth; })};
}

/// Ripples that run along x, with a whole number of them between 0.2 and 0.8.
Frame rippled_pool(double phase) {
  return {pool_mesh({0, 0}, {1, 1},
                    [phase](double x, double /*z*/) { return 0.3 + 0.008 * std::sin(2 * pi * x / 0.2 + phase); })};
}

double fresnel(double incidence, double index) {
  const double refraction = std::asin(std::sin(incidence) / index);
  return (std::pow(std::sin(incidence - refraction) / std::sin(incidence + refraction), 2) +
          std::pow(std::tan(incidence - refraction) / std::tan(incidence + refraction), 2)) /
         2;
}

/// On which a gloss counts for little.
constexpr Vec3 white{1, 1, 1};

Solid marker(const Vec3& place) { return {.shape = Sphere{place, 0.015}, .color = Vec3{1, 0, 0}}; }
bool is_marker(const vec3& radiance) { return radiance.x > 3 * radiance.y; }

class Optics : public testing::Test {
 protected:
  static void SetUpTestSuite() { rig = std::make_unique<PictureRig>(); }
  static void TearDownTestSuite() { rig.reset(); }

  /// A narrow view from a point, with a solid out of sight so that all pictures share their kernels.
  void look(const dvec3& from, const dvec3& along, double fov = 2) {
    scene.camera = {to_vec3(from), to_vec3(from + along), fov};
  }
  void draw(const Frame& frame) {
    Scene shown = scene;
    shown.solids.push_back({.shape = Sphere{{0.5, -1, 0.5}, 0.01}});
    rig->draw(shown, frame);
  }

  static inline std::unique_ptr<PictureRig> rig;
  Scene scene = clear_tank();
};

TEST_F(Optics, ASunkenMarkerAppearsWhereSnellsLawPutsIt) {
  for (const auto& [index, degrees] : {std::pair(1.333, 30.0), std::pair(1.333, 60.0), std::pair(1.6, 50.0)}) {
    const double incidence = glm::radians(degrees);
    const dvec3 entry(0.3, 0.4, 0.5);
    const dvec3 along(std::sin(incidence), -std::cos(incidence), 0);
    const dvec3 place = entry + 0.3 * dvec3(std::tan(std::asin(along.x / index)), -1, 0);
    scene.material.refractive_index = index;
    scene.solids = {marker(to_vec3(place))};
    look(entry - along, along + dvec3(0, 0.02, 0.03), 16);
    draw(level_pool(0.4));
    const dvec2 seen = average(rig->pixels_where(is_marker));
    EXPECT_LT(glm::distance(seen, rig->pixel_of(entry)), 0.7) << degrees;
    EXPECT_GT(glm::distance(seen, rig->pixel_of(place)), 15) << degrees;
  }
}

TEST_F(Optics, ASurfaceReflectsFresnelsShareOfTheSky) {
  scene.material.absorption = Vec3{1e4, 1e4, 1e4};
  for (const double degrees : {20, 55, 80}) {
    const dvec3 along(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)), 0);
    look(dvec3(0.5, 0.4, 0.5) - along, along);
    draw(level_pool(0.4));
    const double mirrored = rig->radiance_in_middle().z;
    look({0.5, 0.5, 0.5}, along * dvec3(1, -1, 1));
    draw(level_pool(0.4));
    EXPECT_NEAR(mirrored / rig->radiance_in_middle().z / fresnel(glm::radians(degrees), 1.333), 1, 0.01) << degrees;
  }
}

TEST_F(Optics, BeyondTheCriticalAngleTheSurfaceIsAMirrorFromBelow) {
  const double critical = std::asin(1 / 1.333);
  for (const double angle : {critical + 0.03, critical - 0.2}) {
    const dvec3 along(std::sin(angle), std::cos(angle), 0);
    const dvec3 bounce(0.5, 0.4, 0.5);
    scene.solids = {marker(to_vec3(bounce + 0.3 * along * dvec3(1, -1, 1)))};
    look(bounce - 0.3 * along, along);
    draw(level_pool(0.4));
    EXPECT_EQ(is_marker(rig->radiance_in_middle()), angle > critical);
  }
}

TEST_F(Optics, AbsorptionFollowsBeerAndLambert) {
  // Without a change of index, no light is reflected on the way.
  scene.material.refractive_index = 1;
  const dvec3 along = glm::normalize(dvec3(1, 0.2, 0));
  look({-0.2, 0.1, 0.5}, along);
  draw({});
  const vec3 sky = rig->radiance_in_middle();
  const dvec3 absorption(3, 1, 0.25);
  scene.material.absorption = to_vec3(absorption);
  for (const double width : {0.25, 0.5, 1.0}) {
    draw({pool_mesh({0, 0}, {width, 1}, [](double /*x*/, double /*z*/) { return 0.6; })});
    const dvec3 left = dvec3(rig->radiance_in_middle() / sky) / glm::exp(-absorption * width / along.x);
    EXPECT_LT(largest(glm::abs(left - 1.0)), 0.003) << width;
  }
}

TEST_F(Optics, AFlatSurfaceCastsEvenLightThatIsDimmedByReflectionAndDepth) {
  const dvec3 absorption(1, 0.3, 0);
  scene.material.absorption = to_vec3(absorption);
  scene.render.sun = Vec3{-std::sin(0.6), std::cos(0.6), 0};
  draw(level_pool(0.3));
  const dvec3 expected =
      (1 - fresnel(0.6, 1.333)) * glm::exp(-absorption * 0.3 / std::cos(std::asin(std::sin(0.6) / 1.333)));
  // Light through the pool's near side reaches x = 0.38, and what its far side mirrors reaches back to 0.86.
  const std::vector<vec3> light = rig->floor_light({0.45, 0.1}, {0.8, 0.9});
  ASSERT_GT(light.size(), 5000);
  for (const vec3& node : light) ASSERT_LT(largest(glm::abs(dvec3(node) / expected - 1.0)), 0.01);
}

TEST_F(Optics, WavesMoveTheLightAboutAndKeepItsSum) {
  scene.render.sun = Vec3{0, 1, 0.2};
  const auto green_light = [&](const Frame& frame) {
    draw(frame);
    std::vector<double> light;
    for (const vec3& node : rig->floor_light({0.2, 0.2}, {0.8, 0.8})) light.push_back(node.y);
    return light;
  };
  const double flat = average(green_light(level_pool(0.3)));
  const std::vector<double> light = green_light(rippled_pool(0));
  EXPECT_NEAR(average(light) / flat, 1, 0.01);
  // A crest is a lens, whose light is 1 / (1 − depth × curvature × (1 − 1 / index)) times as bright, and a trough
  // spreads it.
  const double power = 0.3 * 0.008 * std::pow(2 * pi / 0.2, 2) * (1 - 1 / 1.333);
  EXPECT_NEAR(std::ranges::max(light) / flat * (1 - power), 1, 0.15);
  EXPECT_NEAR(std::ranges::min(light) / flat * (1 + power), 1, 0.08);

  // A hundredth of a period changes no node by much, so nothing flickers; half a period swaps bright and dark.
  const auto largest_change = [&](double phase) {
    const std::vector<double> later = green_light(rippled_pool(phase));
    double change = 0;
    for (std::size_t i = 0; i < light.size(); ++i) change = std::max(change, std::abs(later[i] / light[i] - 1));
    return change;
  };
  EXPECT_LT(largest_change(2 * pi / 100), 0.15);
  EXPECT_GT(largest_change(pi), 2);
}

TEST_F(Optics, ChoppyWaterThatScattersTheLightStillKeepsItsSum) {
  scene.render.sun = Vec3{0, 1, 0};
  draw({pool_mesh({0, 0}, {1, 1}, [](double x, double z) {
    return 0.3 + 0.012 * std::sin(50 * x) * std::sin(43 * z) * std::sin(pi * x) * std::sin(pi * z);
  })});
  const std::vector<vec3> light = rig->floor_light({-0.05, -0.05}, {1.05, 1.05});
  EXPECT_NEAR(average(light).y, 1 - 0.02 / 1.21, 0.02);
  EXPECT_GT(std::ranges::max(light, {}, [](const vec3& node) { return node.y; }).y, 3);
}

TEST_F(Optics, ASolidCastsItsShadowWhereItNowStands) {
  scene.render.sun = Vec3{-1, 1, 0};
  scene.solids = {{.shape = Box{{-0.1, 0, -0.1}, {0.1, 0.01, 0.1}}}};
  draw({.solids = {{.position = {0.2, 0.4, 0.5}}, {}}});
  EXPECT_EQ(average(rig->floor_light({0.53, 0.42}, {0.68, 0.58})).y, 0);
  EXPECT_NEAR(average(rig->floor_light({0.1, 0.3}, {0.48, 0.7})).y, 1, 1e-3);
}

TEST_F(Optics, LightThatReachesASolidThroughLiquidIsAsBrightAsDirectLight) {
  scene.material.refractive_index = 1.001;
  look({0.5, 0.9, 0.5}, {0, -1, 0}, 8);
  for (const Vec3& tilt : {Vec3{}, Vec3{20, 0, 35}, Vec3{-30, 0, -10}}) {
    scene.solids = {{.shape = Shape(Box{{-0.2, -0.02, -0.2}, {0.2, 0, 0.2}})
                                  .with_rotation(Quaternion::from_degrees(tilt))
                                  .with_position({0.5, 0.21, 0.5}),
                     .color = white}};
    draw({});
    const double direct = average(rig->radiance()).y;
    draw(level_pool(0.5));
    EXPECT_NEAR(average(rig->radiance()).y / direct, 1, 0.05) << tilt.x;
  }
}

TEST_F(Optics, WavesCastCausticsOnASunkenSolid) {
  scene.solids = {{.shape = Box{{0, 0, 0}, {1, 0.02, 1}}, .color = white}};
  // Neither the sun's glint nor its light through the pool's side is in view.
  scene.render.sun = Vec3{0, 1, 0.55};
  look({0.5, 0.25, 0.55}, {0, -1, -0.6}, 50);
  const auto contrast = [&](const Frame& frame) {
    draw(frame);
    const auto [darkest, brightest] =
        std::ranges::minmax(rig->radiance(), {}, [](const vec3& pixel) { return pixel.y; });
    return brightest.y / darkest.y;
  };
  EXPECT_LT(contrast(level_pool(0.3)), 1.06);
  EXPECT_GT(contrast(rippled_pool(0)), 2);
}

TEST_F(Optics, ThickGlassShiftsWhatIsBehindItAndAPaneDoesNot) {
  const double incidence = glm::radians(50.0);
  const dvec3 along(std::sin(incidence), -std::cos(incidence), 0);
  const dvec3 entry(0.3, 0.6, 0.5);
  for (const bool shell : {false, true}) {
    const dvec3 inside = shell ? along : glm::refract(along, dvec3(0, 1, 0), 1 / 1.5);
    scene.solids = {{.shape = Box{{0, 0.4, 0}, {1, 0.6, 1}}, .shell = shell, .look = SolidLook::glass},
                    marker(to_vec3(entry - 0.2 * inside / inside.y + 0.3 * along))};
    look(entry - along, along, 16);
    draw({});
    EXPECT_LT(glm::distance(average(rig->pixels_where(is_marker)), rig->pixel_of(entry)), 0.7) << shell;
  }
}

TEST_F(Optics, APausedPictureOnlyConverges) {
  scene.render.size = {64, 36};
  const auto picture = [&](int samples, int stride) {
    scene.render.samples = samples;
    scene.solids = {marker({0.5, 0.2, 0.5})};
    rig->draw(scene, rippled_pool(0), stride);
    return rig->radiance();
  };
  const auto difference = [](const std::vector<vec3>& a, const std::vector<vec3>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += glm::distance(a[i], b[i]) / static_cast<double>(a.size());
    return sum;
  };
  const std::vector<vec3> converged = picture(64, 1);
  const std::vector<vec3> first = picture(1, 1);
  EXPECT_EQ(picture(1, 1), first);
  // The viewer fills a picture in over many passes, and ends with the same one.
  EXPECT_LT(difference(picture(1, 3), first), 1e-4);
  const double rough = difference(picture(4, 1), converged);
  EXPECT_LT(rough, difference(first, converged));
  EXPECT_LT(difference(picture(16, 1), converged), 0.7 * rough);
}

}  // namespace
}  // namespace upwell::test
