// A game loop in small: the next frame is simulated while this one is used.
#include <iostream>
#include <upwell/upwell.hpp>

int main() try {
  using namespace upwell;
  World world(SceneBuilder({2, 1, 0.5})
                  .resolution(48)
                  .liquid(Box{{0, 0, 0}, {0.5, 0.6, 0.5}})
                  .solid(Sphere{{1.2, 0, 0.25}, 0.15})
                  .build());

  for (int frame = 0; frame < 30; ++frame) {
    const SurfaceMesh surface = world.surface();
    const double depth = world.height_at({0.9, 0, 0.25});
    std::future<FrameStats> next = world.advance_async(1.0 / 60);

    std::cout << surface.triangles.size() << " triangles; " << depth << " m deep before the ball\n";

    if (next.get().capped_solves > 0) std::cerr << "a pressure solve fell short\n";
  }
} catch (const upwell::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
