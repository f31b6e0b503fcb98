/// Where the viewer's frames come from: a running world, or a bake.
#pragma once

#include <deque>

#include "render/moment.hpp"
#include "solver/backend.hpp"
#include "viewer/viewer.hpp"

namespace upwell::viewer {

/// What the user has changed in a running world.
struct Steering {
  struct Grip {
    int solid = 0;
    /// Where its position is wanted.
    dvec3 target{0};
  };

  std::optional<Vec3> gravity;
  std::map<int, bool> inlets;
  std::optional<Grip> grip;
};

/// A frame's figures, for the plots.
struct Reading {
  double time = 0;
  double volume = 0;
  int iterations = 0;
  /// A bake knows only their sum.
  StageSeconds seconds;
};

/// What stays the same until the scene is loaded again.
struct Programme {
  Scene scene;
  /// Such as "cpu, AVX2".
  std::string origin;
  std::vector<std::string> warnings;
  /// Only a bake has one.
  std::optional<int> last_frame;
  FrameParts parts{.surface = true, .particles = true};
};

struct Snapshot {
  std::shared_ptr<const Programme> programme;
  int frame = 0;
  /// Of the latest frames or, for a bake, of all; and the place of this frame's among them.
  std::shared_ptr<const std::deque<Reading>> readings;
  std::size_t reading = 0;
  std::uint64_t capped_solves = 0;
  render::Moment moment;
  std::vector<BlockSnapshot> grid;
  std::vector<SavedStocks> inventory;
  /// The player counts it up whenever the source has moved on.
  std::uint64_t state = 0;
};

/// It lives on the player's thread. A call that throws leaves the last frame on show.
class Source {
 public:
  virtual ~Source() = default;

  /// Reads the scene, anew if it has before, and goes to frame 0.
  virtual void load(const std::stop_token& stop) = 0;
  /// Null until a `load` has succeeded. The rest need one.
  virtual std::shared_ptr<const Programme> programme() const = 0;
  /// A world can only go back to 0.
  virtual void seek(int frame, const std::stop_token& stop) = 0;
  /// Only a bake can.
  virtual void step_back() {}
  virtual void step(const Steering& steering, const std::stop_token& stop) = 0;
  virtual Snapshot snapshot(bool of_particles, bool with_grid) = 0;
  /// The first particle on a ray. A bake must have particles.
  virtual std::optional<ParticleHit> pick(const Ray& ray) = 0;
};

/// `gpu` is the window's device, for this thread. The world runs on it too if `options` ask for Vulkan, or leave that
/// open and it is hardware.
std::unique_ptr<Source> live_source(std::function<Scene()> load, WorldOptions options,
                                    std::shared_ptr<vulkan::Gpu> gpu);
std::unique_ptr<Source> bake_source(BakeReader bake, std::shared_ptr<vulkan::Gpu> gpu);

}  // namespace upwell::viewer
