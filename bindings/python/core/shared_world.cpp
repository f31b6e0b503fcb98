#include "shared_world.hpp"

#include "waiting.hpp"
#include "world/access.hpp"

namespace upwell::python {

// Python finds items by name.
SharedWorld::SharedWorld(World world) : world_(std::move(world)) { WorldAccess::name_items(world_); }

SharedWorld::~SharedWorld() {
  if (step_) step_->stop.request_stop();
}

bool SharedWorld::running() const {
  return step_ && step_->stats.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

std::unique_lock<std::mutex> SharedWorld::idle() {
  std::unique_lock lock(mutex_);
  while (running()) {
    const std::shared_future<FrameStats> stats = step_->stats;
    lock.unlock();
    wait_for(stats);
    lock.lock();
  }
  return lock;
}

std::shared_ptr<SharedWorld::Step> SharedWorld::start(double seconds, bool begun) {
  const std::unique_lock lock = idle();
  if (step_ && step_->begun) throw InputError("a step has been begun; call end_step() before the next");
  auto step = std::make_shared<Step>(Step{begun, world_.snapshot(), Names(world_.scene())});
  sampled_ = step->names;
  step->stats = world_.advance_async(seconds, step->stop.get_token());
  return step_ = step;
}

NamedStats SharedWorld::finish(const std::shared_ptr<Step>& step) {
  const auto forget = [&] {
    const std::scoped_lock lock(mutex_);
    if (step_ == step) step_.reset();
  };
  try {
    wait_or_stop(step->stats, step->stop);
  } catch (const nb::python_error&) {
    forget();
    throw;
  }
  forget();
  return {step->stats.get(), step->names, step->names};
}

bool SharedWorld::is_step_done() {
  const std::scoped_lock lock(mutex_);
  return !running();
}

NamedStats SharedWorld::end_step() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Step> step = step_;
  lock.unlock();
  return step && step->begun ? finish(step) : stats();
}

NamedStats SharedWorld::stats() {
  return use([this](const World& world) {
    const FrameStats latest = world.stats();
    const Names present(world.scene());
    return NamedStats{latest, latest.substeps > 0 ? sampled_ : present, present};
  });
}

void SharedWorld::reset() {
  edit([this](World& world) {
    step_.reset();
    world.reset();
  });
}

Snapshot SharedWorld::snapshot() {
  const std::scoped_lock lock(mutex_);
  return step_ ? step_->before : world_.snapshot();
}

Picture SharedWorld::render(const Scene& looks) {
  return use([&](const World& world) {
    if (!renderer_) renderer_.emplace(world);
    renderer_->set_camera(looks.camera);
    renderer_->set_options(looks.render);
    return renderer_->render(world);
  });
}

}  // namespace upwell::python
