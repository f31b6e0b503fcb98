/// What checkpoints, the renderer, the viewer and Python need of a `World`, beyond its public face.
#pragma once

#include "vulkan/entry.hpp"

namespace upwell {

class Archive;

struct WorldAccess {
  /// A world on a device that is already open or, if that is null, wherever `options` say.
  static World make(Scene scene, const WorldOptions& options, std::shared_ptr<vulkan::Gpu> gpu,
                    const std::stop_token& stop);
  /// Null on the CPU.
  static const std::shared_ptr<vulkan::Gpu>& gpu(const World& world);
  /// Between two advances.
  static Backend& backend(const World& world);
  /// A stop cuts the settling short.
  static void reset(World& world, const std::stop_token& stop);
  /// Names the items that have no name, as `World::add` does, so that all can be found.
  static void name_items(World& world);

  /// All but the liquid, which its `backend` saves.
  static void save(const World& world, Archive& state);
  /// `source` hands that liquid to a sink.
  static World load(Archive& state, const WorldOptions& options, const std::function<void(const LiquidSink&)>& source);
  /// Gives a loaded world a scene that has the same physics, for its duration, surface and looks.
  static void describe_as(World& world, const Scene& scene);
  /// Takes an advance that a stop interrupted to the very end that it would have had.
  static FrameStats finish_advance(World& world, const std::stop_token& stop);
};

}  // namespace upwell
