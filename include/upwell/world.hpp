#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "upwell/audit.hpp"
#include "upwell/host.hpp"
#include "upwell/results.hpp"
#include "upwell/scene.hpp"
#include "upwell/snapshot.hpp"

namespace upwell {

enum class BackendKind {
  /// A hardware GPU if there is one that can run Upwell, and otherwise the CPU.
  automatic,
  cpu,
  /// Also takes a software driver.
  vulkan,
};

struct WorldOptions {
  BackendKind backend = BackendKind::automatic;
  /// 0 takes every core. Results do not depend on it.
  int threads = 0;
  /// If set, it is given a copy of the last pressure solve of each `advance`, and of every capped one, on the thread
  /// that advances. That costs time and changes no result. Pass them on to `audit`.
  std::function<void(const SolveSnapshot& solve)> on_solve;

  /// The `Device::index` of a Vulkan device, which is then used even if it is software. By default the best is chosen:
  /// discrete before integrated, and then by memory.
  std::optional<int> device;
  /// Vulkan: solve with pairs of 32-bit floats even where there are 64-bit ones.
  bool float_pairs = false;
  /// Vulkan: where compiled pipelines are kept between runs. By default upwell/ in the user's cache folder; an empty
  /// path keeps none.
  std::optional<std::filesystem::path> cache_folder;

  /// Prepares every solid for `World::drag_solid`. That takes more memory for large meshes, and a little time.
  bool draggable = false;

  Limits limits;
  /// Runs on this device, and opens none.
  std::optional<HostDevice> host_device;
};

/// What a world runs on.
struct Device {
  /// "cpu" or "vulkan".
  std::string backend;
  /// For the CPU, the instruction set in use.
  std::string name;
  /// On the host.
  int threads = 0;

  /// The rest is for Vulkan. `kind` is "discrete", "integrated", "virtual" or "software".
  int index = 0;
  std::string kind;
  std::string driver;
  std::uint64_t memory_bytes = 0;
  /// Without these, the solve uses pairs of floats, and `Profile::stage_seconds` stays empty.
  bool has_doubles = false;
  bool has_timestamps = false;
  /// What it would need to run Upwell.
  std::vector<std::string> lacks;
};

/// The CPU, and then the Vulkan devices, if there is a loader and a driver.
std::vector<Device> devices();

/// The library's version, as "major.minor.patch".
std::string version();

/// A running simulation. Worlds share no state, so several can live and step at once. Call one world from one thread
/// at a time.
class World {
 public:
  /// Seeds the liquid and simulates `time.settle`, which `stop` can cut short. Throws an `InputError` if the scene
  /// is invalid or would not fit in memory, or if the device that was asked for is not there.
  explicit World(Scene scene, const WorldOptions& options = {}, const std::stop_token& stop = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  /// Waits for an asynchronous advance.
  ~World();

  /// Simulates one frame of the scene, `time.speed / time.fps` seconds.
  FrameStats advance();
  /// Simulates `seconds`, in as many substeps as that needs. A request on `stop` ends it after the current substep.
  /// After a `SimulationError` the world can only be reset.
  FrameStats advance(double seconds, const std::stop_token& stop = {});

  /// As `advance`, on another thread. Any other call on this world first waits for it to end.
  std::future<FrameStats> advance_async();
  std::future<FrameStats> advance_async(double seconds, std::stop_token stop = {});

  /// Returns to time 0, with the items that there were at the first advance, and undoes all steering. What follows
  /// repeats the first run bit for bit.
  void reset();

  // Items. What is added or removed before the first substep changes the scene that the world starts from; those of
  // `time.settle` count. A call that
  // throws an `InputError` changes nothing. An item without a name gets one, such as "solid#7".

  SolidId add(Solid solid);
  InletId add(Inlet inlet);
  DrainId add(Drain drain);
  ForceFieldId add(ForceField field);
  /// A solid takes with it all that it carries, and its springs.
  void remove(ItemId item);
  /// Fills what solids and liquid leave of the shape. After the first substep, it appears at the end of the next, and
  /// counts as emitted.
  void add(Liquid liquid);
  /// Drains the liquid in the shape, in the next substep.
  void remove_liquid(const Shape& shape);

  bool has(ItemId item) const;
  /// Its place in its list of `scene()`.
  std::size_t place_of(ItemId item) const;
  std::optional<SolidId> find_solid(const std::string& name) const;
  std::optional<InletId> find_inlet(const std::string& name) const;
  std::optional<DrainId> find_drain(const std::string& name) const;
  std::optional<ForceFieldId> find_force_field(const std::string& name) const;

  // Steering takes effect with the next advance.

  void set_gravity(const Vec3& acceleration);
  void set_limits(const Limits& limits);
  /// From now on, whatever its `start` and `stop` are.
  void switch_inlet(InletId inlet, bool open);
  /// The item travels there evenly during the next advance, and no longer follows its motion. The pose replaces that of
  /// its shape, or an inlet's position, and so is in its parent's coordinates. A free body is refused.
  void set_pose(ItemId item, const Pose& pose);
  /// The item is there at once and at rest, and has touched nothing on the way. A free body may be teleported, unless
  /// it has a hinge.
  void teleport(ItemId item, const Pose& pose);
  /// Makes a solid without a parent a body of the host's physics, until `set_pose`. Call it before each advance, with
  /// the body as it is before the last `SolidState::impulse` is applied.
  void set_body(SolidId solid, const HostBody& body);
  /// Holds a solid's `position` at a point in the world until it is released. A free body is pulled there as by a
  /// spring. Any other solid travels there during the next advance, with its children, and needs
  /// `WorldOptions::draggable`.
  void drag_solid(SolidId solid, const Vec3& position);
  /// A solid with a motion goes on with it from where it is.
  void release_solid(SolidId solid);

  SolidState solid_state(SolidId solid) const;
  /// For queries. It takes about a sixth as long as a substep, once after each advance.
  Snapshot snapshot() const;

  std::size_t particle_count() const;
  Particles particles() const;
  /// Returns their number. Throws an `InputError` if the arrays have too little room.
  std::size_t copy_particles(const ParticleArrays& arrays) const;
  /// Empty unless the scene enables it.
  Whitewater whitewater() const;

  // These go through a sphere tree on the world's back end, which the first of them after an advance refits. They
  // agree with a search through `particles()`; of two that are equally near, the lower id comes first. For many
  // questions use the plural forms, which on a GPU wait for it only once.

  /// The nearest comes first.
  std::vector<ParticleHit> particles_within(const Vec3& center, double radius) const;
  std::optional<ParticleHit> nearest_particle(const Vec3& position) const;
  std::vector<std::optional<ParticleHit>> nearest_particles(std::span<const Vec3> positions) const;
  /// Each particle counts as a ball, by default with a radius of 0.4 cells, so that no ray slips through liquid at
  /// rest. Solids do not stop the ray. The distance is 0 if it starts in a ball.
  std::optional<ParticleHit> first_particle_along(const Ray& ray, std::optional<double> radius = {}) const;
  std::vector<std::optional<ParticleHit>> first_particles_along(std::span<const Ray> rays,
                                                                std::optional<double> radius = {}) const;

  /// Meshes the liquid with the scene's `[surface]` options, or with others.
  SurfaceMesh surface() const;
  SurfaceMesh surface(const SurfaceOptions& options) const;
  /// The same on the device, complete on return. Without the Vulkan back end, these throw an `InputError`.
  DeviceBuffers particle_buffers() const;
  DeviceBuffers surface_buffers(const SurfaceOptions& options) const;

  /// What a probe of that kind would read at this place now. Pressure is the mean over the last substep, and 0
  /// before the first. A very short substep reads far too high, since it takes out all of the particles' noise at once.
  double height_at(const Vec3& position) const;
  double pressure_at(const Vec3& position) const;
  double speed_at(const Vec3& position) const;
  /// The scene's probes now, in the scene's order.
  std::vector<double> probes() const;

  double time() const;
  /// What the latest `advance` returned, or the state at time 0.
  FrameStats stats() const;
  Profile profile() const;

  /// With the items that there are now, each as it was defined, and with default probe names filled in.
  const Scene& scene() const;
  /// Likely slips in the scene, such as a mesh outside the domain.
  std::vector<std::string> warnings() const;
  Device device() const;

 private:
  class Impl;
  friend struct WorldAccess;
  explicit World(std::unique_ptr<Impl> impl);
  /// The implementation, once no asynchronous advance is running.
  Impl& idle() const;

  std::unique_ptr<Impl> impl_;
};

}  // namespace upwell
