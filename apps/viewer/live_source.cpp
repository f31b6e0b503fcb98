#include "scene/tank.hpp"
#include "viewer/source.hpp"
#include "world/access.hpp"

namespace upwell::viewer {
namespace {

constexpr std::size_t kept_readings = 240;
/// A hand moves no faster than this share of √(g × the domain's length), so that a jerk of the mouse makes a wave and
/// not an explosion.
constexpr double hand_speed = 0.4;

class LiveSource final : public Source {
 public:
  LiveSource(std::function<Scene()> load, WorldOptions options, std::shared_ptr<vulkan::Gpu> gpu)
      : load_(std::move(load)), options_(std::move(options)), maker_(gpu) {
    if (options_.backend == BackendKind::vulkan ||
        (options_.backend == BackendKind::automatic && (options_.device || gpu->description().kind != "software"))) {
      gpu_ = std::move(gpu);
    } else {
      options_.backend = BackendKind::cpu;
      options_.device.reset();
    }
    options_.draggable = true;
  }

  void load(const std::stop_token& stop) override {
    world_ = WorldAccess::make(load_(), options_, gpu_, stop);
    programme_ = std::make_shared<const Programme>(
        Programme{world_->scene(), world_->device().backend + ", " + world_->device().name, world_->warnings()});
    start();
  }

  std::shared_ptr<const Programme> programme() const override { return programme_; }

  void seek(int /*frame*/, const std::stop_token& stop) override {
    WorldAccess::reset(world(), stop);
    start();
  }

  void step(const Steering& steering, const std::stop_token& stop) override {
    if (steering.gravity) world().set_gravity(*steering.gravity);
    for (const auto& [inlet, open] : steering.inlets) {
      if (inlet < std::ssize(world().scene().inlets)) world().switch_inlet(static_cast<InletId>(inlet), open);
    }
    follow(steering.grip);
    const StageSeconds before = world().profile().stage_seconds;
    // A reload that failed may have cut this frame short.
    const double whole = world().scene().time.frame_seconds();
    const double done = world().stats().interrupted ? world().time() - frame_ * whole : 0;
    if (!world().advance(whole - done, stop).interrupted) ++frame_;
    note_reading(before);
  }

  Snapshot snapshot(bool of_particles, bool with_grid) override {
    return {programme_,
            frame_,
            std::make_shared<const std::deque<Reading>>(readings_),
            readings_.size() - 1,
            world().profile().capped_solves,
            maker_.from(world(), of_particles),
            with_grid ? WorldAccess::backend(world()).snapshot_grid() : std::vector<BlockSnapshot>(),
            with_grid ? WorldAccess::backend(world()).snapshot_inventory() : std::vector<SavedStocks>()};
  }

  std::optional<ParticleHit> pick(const Ray& ray) override { return world().first_particle_along(ray); }

 private:
  World& world() { return *world_; }  // NOLINT(bugprone-unchecked-optional-access): a load has succeeded.

  void start() {
    frame_ = 0;
    hand_.reset();
    readings_.clear();
    note_reading({});
  }

  void note_reading(StageSeconds before) {
    const FrameStats stats = world().stats();
    Reading reading{stats.time, stats.volume, stats.pressure_iterations, world().profile().stage_seconds};
    for (auto& [stage, seconds] : reading.seconds) seconds -= before[stage];
    readings_.push_back(std::move(reading));
    if (readings_.size() > kept_readings) readings_.pop_front();
  }

  void follow(const std::optional<Steering::Grip>& grip) {
    if (hand_ && (!grip || grip->solid != hand_->solid)) {
      world().release_solid(static_cast<SolidId>(hand_->solid));
      hand_.reset();
    }
    const Scene& scene = world().scene();
    if (!grip || grip->solid >= std::ssize(scene.solids)) return;
    const dvec3 from = hand_ ? hand_->target : to_glm(world().stats().solids[grip->solid].position);
    const double reach =
        hand_speed * std::sqrt(standard_gravity * largest(to_glm(scene.domain.size))) * scene.time.frame_seconds();
    const dvec3 way = grip->target - from;
    const dvec3 next = from + direction_of(way) * std::min(glm::length(way), reach);
    hand_ = {grip->solid, next};
    world().drag_solid(static_cast<SolidId>(grip->solid), to_vec3(next));
  }

  std::function<Scene()> load_;
  WorldOptions options_;
  std::shared_ptr<vulkan::Gpu> gpu_;
  render::MomentMaker maker_;

  std::optional<World> world_;
  std::shared_ptr<const Programme> programme_;
  int frame_ = 0;
  /// Where the held solid has been sent so far.
  std::optional<Steering::Grip> hand_;
  std::deque<Reading> readings_;
};

}  // namespace

std::unique_ptr<Source> live_source(std::function<Scene()> load, WorldOptions options,
                                    std::shared_ptr<vulkan::Gpu> gpu) {
  return std::make_unique<LiveSource>(std::move(load), std::move(options), std::move(gpu));
}

}  // namespace upwell::viewer
