/// How materials and whitewater are drawn.
#include <gtest/gtest.h>

#include "support/picture_rig.hpp"

namespace upwell::test {
namespace {

Frame flat_pool() {
  return {pool_mesh({0, 0}, {1, 1}, [](double /*x*/, double /*z*/) { return 0.3; })};
}

TEST(VulkanLooks, AnOpaqueLiquidShowsItsColourAndAMetalMirrors) {
  Scene scene = clear_tank();
  scene.camera = {Vec3{0.5, 0.8, 1}, Vec3{0.5, 0.3, 0.5}, 2};
  scene.solids = {{.shape = Sphere{{0.5, 0.7, 0.1}, 0.08}, .color = Vec3{1, 0, 0}}};
  scene.material.look = LiquidLook::opaque;
  scene.material.color = {0.2, 0.8, 0.2};
  PictureRig rig;
  rig.draw(scene, flat_pool());
  EXPECT_GT(rig.radiance_in_middle().y, 4 * rig.radiance_in_middle().x);

  scene.material = material_of(Preset::mercury);
  rig.draw(scene, flat_pool());
  EXPECT_GT(rig.radiance_in_middle().x, 4 * rig.radiance_in_middle().y);
}

TEST(VulkanLooks, WhitewaterWhitensUnlessASolidHidesItAndDimsWithDepth) {
  Scene scene = clear_tank();
  scene.camera = {Vec3{0.5, 1.5, 0.501}, Vec3{0.5, 0.3, 0.5}, 5};
  scene.material.absorption = Vec3{10, 1, 1};
  scene.solids = {{.shape = Sphere{{0.5, 0.1, 0.5}, 0.05}, .color = Vec3{0.1, 0.1, 0.1}}};
  PictureRig rig;
  const auto middle_with = [&](float height, std::size_t count) {
    Frame frame = flat_pool();
    frame.whitewater = {{std::vector(count, Float3{0.5F, height, 0.5F}), {}, std::vector<std::uint32_t>(count)},
                        std::vector(count, WhitewaterKind::foam)};
    rig.draw(scene, frame);
    const Picture image = rig.tracer().picture();
    const std::size_t first = std::size_t{4} * (image.width * (image.height / 2) + image.width / 2);
    return ivec3(image.pixels[first], image.pixels[first + 1], image.pixels[first + 2]);
  };
  const ivec3 bare = middle_with(0, 0);
  const ivec3 foamy = middle_with(0.31F, 10);
  EXPECT_GT(smallest(foamy), largest(bare) + 100);
  EXPECT_LT(middle_with(0.2F, 10).x, foamy.x / 2);
  EXPECT_EQ(middle_with(0.03F, 10), bare);
}

}  // namespace
}  // namespace upwell::test
