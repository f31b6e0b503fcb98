#include "solver/particle_finder.hpp"
#include "viewer/source.hpp"

namespace upwell::viewer {
namespace {

class BakeSource final : public Source {
 public:
  BakeSource(BakeReader bake, std::shared_ptr<vulkan::Gpu> gpu) : bake_(std::move(bake)), maker_(std::move(gpu)) {
    programme_ = std::make_shared<const Programme>(
        Programme{bake_.scene(),
                  "a bake",
                  {},
                  bake_.frames() - 1,
                  {.surface = bake_.scene().output.surface, .particles = bake_.scene().output.particles}});
    for (const FrameStats& stats : bake_.stats()) {
      readings_->push_back({stats.time, stats.volume, stats.pressure_iterations, {{"all stages", stats.step_seconds}}});
    }
  }

  void load(const std::stop_token& /*stop*/) override { frame_ = 0; }
  std::shared_ptr<const Programme> programme() const override { return programme_; }
  void seek(int frame, const std::stop_token& /*stop*/) override { frame_ = std::clamp(frame, 0, bake_.frames() - 1); }
  void step_back() override { frame_ = std::max(frame_ - 1, 0); }
  void step(const Steering& /*steering*/, const std::stop_token& /*stop*/) override {
    frame_ = (frame_ + 1) % bake_.frames();
  }

  Snapshot snapshot(bool of_particles, bool /*with_grid*/) override {
    const Frame frame = bake_.read(frame_, render::parts_drawn(of_particles));
    return {programme_, frame_, readings_, static_cast<std::size_t>(frame_), 0, maker_.from(frame, of_particles)};
  }

  std::optional<ParticleHit> pick(const Ray& ray) override {
    if (searched_frame_ != frame_)
      finder_.update(bake_.read(frame_, {.surface = false, .particles = true, .whitewater = false}).particles);
    searched_frame_ = frame_;
    const auto radius = static_cast<float>(ray_ball_radius * cell_size(bake_.scene().domain));
    const SphereQuery query{to_glm(ray.origin), direction_of(to_glm(ray.direction)), farthest_reach, radius};
    return hit_of(finder_.find({&query, 1}).front());
  }

 private:
  BakeReader bake_;
  render::MomentMaker maker_;
  std::shared_ptr<const Programme> programme_;
  std::shared_ptr<std::deque<Reading>> readings_ = std::make_shared<std::deque<Reading>>();
  int frame_ = 0;
  ParticleFinder finder_;
  int searched_frame_ = -1;
};

}  // namespace

std::unique_ptr<Source> bake_source(BakeReader bake, std::shared_ptr<vulkan::Gpu> gpu) {
  return std::make_unique<BakeSource>(std::move(bake), std::move(gpu));
}

}  // namespace upwell::viewer
