#include <gtest/gtest.h>

#include <numbers>

#include "support/picture_rig.hpp"

namespace upwell::test {
namespace {

using std::numbers::pi;

constexpr double row_cell = 0.025;

/// Particles in a row along x, seen from the side against the sky, with a pixel to each 40th of a cell.
class Styles : public testing::Test {
 protected:
  Styles() {
    scene.camera = {Vec3{0.5, 0.4, 1.5}, Vec3{0.5, 0.5, 0.5},
                    glm::degrees(2 * std::atan(161 * row_cell / 80 / std::sqrt(1.01)))};
    scene.render.max_speed = 2;
  }

  void draw(std::initializer_list<double> places, float speed = 0) {
    Frame frame;
    for (const double place : places) {
      frame.particles.positions.push_back({static_cast<float>(0.5 + place * row_cell), 0.5F, 0.5F});
      frame.particles.velocities.push_back({0, speed, 0});
    }
    rig.draw(scene, frame);
  }

  /// In square cells.
  double area_of(std::initializer_list<double> places) {
    draw({});
    const std::vector<vec3> sky = rig.radiance();
    draw(places);
    double pixels = 0;
    for (std::size_t i = 0; i < sky.size(); ++i) pixels += sky[i] != rig.radiance()[i] ? 1 : 0;
    return pixels / (40 * 40);
  }

  Scene scene = clear_tank();
  PictureRig rig;
};

TEST_F(Styles, ALoneBlobHasItsParticlesVolumeAndTwoFlowTogether) {
  scene.render.style = Style::blobs;
  const double lone = area_of({0});
  EXPECT_NEAR(4 * pi / 3 * std::pow(lone / pi, 1.5), 1.0 / 8, 0.012);
  EXPECT_NEAR(area_of({-0.8, 0.8}) / lone, 2, 0.05);
  // Balls this far apart would not touch.
  EXPECT_GT(area_of({-0.35, 0.35}) / lone, 2.15);
}

TEST_F(Styles, MeshDrawsAShapeForEachParticleColouredBySpeed) {
  scene.render.style = Style::mesh;
  scene.render.shape = RenderShape::sphere;
  EXPECT_NEAR(area_of({-1, 0, 1}), 3 * pi / 16, 0.02);
  const vec3 slow = rig.radiance_in_middle();
  draw({0}, 2);
  const vec3 fast = rig.radiance_in_middle();
  EXPECT_GT(slow.z, 2 * slow.x);
  EXPECT_GT(fast.x, 2 * fast.z);

  scene.render.shape = RenderShape::cube;
  EXPECT_NEAR(area_of({0}), 0.4 * 0.4 * 1.1, 0.015);
}

TEST_F(Styles, MeshColoursTheSurfaceBySpeed) {
  scene.render.style = Style::mesh;
  Frame frame{pool_mesh({0, 0}, {1, 1}, [](double /*x*/, double /*z*/) { return 0.8; })};
  for (std::size_t i = 0; i < frame.surface.positions.size(); ++i)
    frame.surface.velocities[i][1] = frame.surface.positions[i][0] > 0.51F ? 2 : 0;
  scene.camera.fov = 40;
  rig.draw(scene, frame);
  EXPECT_GT(rig.radiance_at({20, 80}).z, 2 * rig.radiance_at({20, 80}).x);
  EXPECT_GT(rig.radiance_at({140, 80}).x, 2 * rig.radiance_at({140, 80}).z);
}

TEST_F(Styles, SpritesCoverTheirBallsAndSmoothARowIntoOneBody) {
  scene.render.style = Style::sprites;
  EXPECT_NEAR(area_of({0}), pi / 4, 0.03);
  draw({-3, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5, 3});
  // Over a particle, and in the dip between two.
  for (const int x : {85, 90, 95})
    EXPECT_LT(glm::distance(rig.radiance_at({x, 80}), rig.radiance_at({80, 80})), 0.02) << x;
}

}  // namespace
}  // namespace upwell::test
