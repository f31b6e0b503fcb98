#include <fmt/format.h>

#include "render/tracer.hpp"
#include "world/access.hpp"

namespace upwell {
namespace {

const Scene& validated(const Scene& scene) {
  validate(scene);
  return scene;
}

std::shared_ptr<vulkan::Gpu> gpu_beside(const World& world) {
  const std::shared_ptr<vulkan::Gpu>& own = WorldAccess::gpu(world);
  return own ? own->second_lane() : render::open_drawing_gpu({});
}

}  // namespace

class Renderer::Impl {
 public:
  Impl(const Scene& description, const std::shared_ptr<vulkan::Gpu>& gpu)
      : scene(validated(description)), maker(gpu), tracer_(gpu, scene) {}

  template <class Source>
  Picture render(const Source& source) {
    render::Moment moment = maker.from(source, render::draws_particles(scene.render));
    if (moment.poses.empty()) moment.poses = tracer_.studio().first_poses();
    if (moment.poses.size() != scene.solids.size()) {
      throw InputError(fmt::format("render: got {} solids, but the renderer's scene has {}", moment.poses.size(),
                                   scene.solids.size()));
    }
    const glm::ivec2 size(scene.render.size[0], scene.render.size[1]);
    tracer_.show(std::move(moment), scene.render, 1.0 * size.x * size.y);
    tracer_.aim(tracer_.studio().viewpoint(scene.camera, size), size);
    while (tracer_.samples() < tracer_.wanted_samples(scene.render)) tracer_.refine();
    return tracer_.picture();
  }

  /// Changes nothing if the value is refused.
  template <class Value>
  void set(Value Scene::*field, const Value& value) {
    Scene changed{.domain = scene.domain};
    changed.*field = value;
    validate(changed);
    scene.*field = value;
  }

  Scene scene;
  render::MomentMaker maker;

 private:
  render::Tracer tracer_;
};

Renderer::Renderer(const Scene& scene, const WorldOptions& options)
    : impl_(std::make_unique<Impl>(scene, render::open_drawing_gpu(options))) {}
Renderer::Renderer(const World& world) : impl_(std::make_unique<Impl>(world.scene(), gpu_beside(world))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_camera(const Camera& camera) { impl_->set(&Scene::camera, camera); }
void Renderer::set_options(const RenderOptions& options) { impl_->set(&Scene::render, options); }

Picture Renderer::render(const World& world) { return impl_->render(world); }
Picture Renderer::render(const Frame& frame) { return impl_->render(frame); }

}  // namespace upwell
