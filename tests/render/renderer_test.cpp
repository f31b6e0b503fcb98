#include <gmock/gmock.h>

#include "render/lens.hpp"
#include "render/moment.hpp"
#include "support/backends.hpp"
#include "support/scenes.hpp"
#include "upwell/render.hpp"
#include "world/access.hpp"

namespace upwell::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Scene small_splash() {
  return SceneBuilder({1, 0.5, 0.5})
      .resolution(16)
      .liquid(Box{{0, 0, 0}, {0.4, 0.3, 0.5}})
      .render({.size = {96, 54}, .samples = 2})
      .build();
}

double mean_difference(const Picture& a, const Picture& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels[i]);
  return sum / static_cast<double>(a.pixels.size());
}

TEST(Drawing, BothBackEndsGiveOnePictureAndNeitherIsChangedByIt) {
  World on_device(small_splash(), on_vulkan);
  World on_host(small_splash(), on_cpu);
  Renderer renderer(on_device);
  std::vector<Picture> last;
  for (World* world : {&on_device, &on_host}) {
    for (int frame = 0; frame < 2; ++frame) world->advance(0.03);
    const Particles unwatched = world->particles();
    world->reset();
    const Picture first = renderer.render(*world);
    for (int frame = 0; frame < 2; ++frame) {
      renderer.render(*world);
      world->advance(0.03);
    }
    EXPECT_EQ(world->particles().positions, unwatched.positions);
    last.push_back(renderer.render(*world));
    EXPECT_EQ(renderer.render(Frame{world->surface()}).pixels, last.back().pixels);
    EXPECT_GT(mean_difference(first, last.back()), 1);
  }
  EXPECT_LT(mean_difference(last[0], last[1]), 0.2);

  // A moment is the back end's own buffer, which it does not write again while that is held.
  const std::shared_ptr<vulkan::Gpu>& gpu = WorldAccess::gpu(on_device);
  render::MomentMaker maker(gpu);
  for (const bool of_particles : {false, true}) {
    const vulkan::DeviceLiquid held = maker.from(on_device, of_particles).liquid;
    const auto read = [&] { return gpu->download<std::uint32_t>(held.positions, std::size_t{3} * held.vertex_count); };
    const std::vector<std::uint32_t> before = read();
    on_device.advance(0.01);
    EXPECT_NE(maker.from(on_device, of_particles).liquid.positions.address, held.positions.address);
    EXPECT_EQ(read(), before);
  }
}

TEST(Drawing, WhatDoesNotFitIsRefused) {
  Renderer renderer(small_splash());
  const Float3 zero{};
  EXPECT_THAT(
      [&] {
        renderer.render(Frame{{{zero}, {zero}, {zero}, {{0, 0, 1}}}});
      },
      ThrowsMessage<InputError>(HasSubstr("triangles among those")));
  EXPECT_THAT([&] { renderer.render(Frame{.solids = {{}}}); }, ThrowsMessage<InputError>(HasSubstr("got 1 solids")));
  EXPECT_THAT([&] { renderer.set_options({.size = {0, 10}}); }, ThrowsMessage<InputError>(HasSubstr("render.size")));
  EXPECT_THAT([&] { renderer.set_camera({Vec3{0, -1, 0}}); }, ThrowsMessage<InputError>(HasSubstr("above the floor")));
}

TEST(Drawing, StillWaterThatStandsAtItsCellsCentresDoesNotFlicker) {
  World world(SceneBuilder({1, 1, 0.5})
                  .cell(0.0625)
                  .liquid(scenes::below(6.5 * 0.0625))
                  .render({.size = {160, 90}, .samples = 1})
                  .build(),
              {.backend = BackendKind::cpu});
  Renderer renderer(world);
  const Picture first = renderer.render(world);
  for (int frame = 0; frame < 4; ++frame) {
    world.advance();
    const Picture now = renderer.render(world);
    int changed = 0;
    for (std::size_t i = 1; i < now.pixels.size(); i += 4)
      changed += std::abs(now.pixels[i] - first.pixels[i]) > 8 ? 1 : 0;
    EXPECT_LT(changed, 160 * 90 / 200);
  }
}

TEST(DefaultCamera, HoldsTheTopOfAFountain) {
  const Studio studio(SceneBuilder({3, 3, 3})
                          .cell(0.01)
                          .time({.duration = 2})
                          .add(Inlet{.position = {1.5, 0.1, 1.5}, .radius = 0.1, .velocity = {0, 6, 0}})
                          .build());
  const render::Lens lens = render::lens_of(studio, studio.viewpoint({}, {400, 300}), {400, 300});
  const vec3 offset = vec3(studio.from_world({1.5, 0.1 + 6 * 6 / (2 * scenes::gravity), 1.5})) - lens.eye;
  EXPECT_GT(glm::dot(offset / glm::dot(offset, lens.ahead) - lens.corner, lens.down), 0);
}

TEST(DefaultCamera, HoldsTheDomainsFloorAndTheLiquidUprightAtAnyScale) {
  for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
    for (const dvec3& size : {dvec3(0.01, 0.02, 0.01), dvec3(900, 30, 40), dvec3(1, 2, 5)}) {
      const dvec3 origin = 100.0 * size;
      const Scene scene = SceneBuilder(to_vec3(size))
                              .origin(to_vec3(origin))
                              .up(up)
                              .resolution(64)
                              .liquid(Box{to_vec3(origin), to_vec3(origin + size)})
                              .build();
      const Studio studio(scene);
      const glm::ivec2 pixels(400, 300);
      const render::Lens lens = render::lens_of(studio, studio.viewpoint({}, pixels), pixels);
      EXPECT_LT(glm::dot(dvec3(lens.down) * studio.turn(), dvec3(unit(up == UpAxis::y ? 1 : 2))), 0);
      double furthest = 0;
      for (int corner = 0; corner < 8; ++corner) {
        const vec3 offset = vec3(studio.from_world(origin + dvec3(cube_corner(corner)) * size)) - lens.eye;
        const vec3 on_screen = offset / glm::dot(offset, lens.ahead) / glm::dot(lens.down, lens.down);
        furthest = std::max({furthest, std::abs(glm::dot(on_screen, lens.across)) / 200.0,
                             std::abs(glm::dot(on_screen, lens.down)) / 150.0});
      }
      EXPECT_NEAR(furthest, 0.94, 0.03);
    }
  }
}

}  // namespace
}  // namespace upwell::test
