#pragma once

#include "scene/tank.hpp"
#include "upwell/results.hpp"
#include "vulkan/device_liquid.hpp"
#include "vulkan/state.hpp"

namespace upwell::vulkan {

/// The steps of `cpu::build_surface`, on the device. The host reads only the counts that size its buffers. It keeps
/// those buffers from one mesh to the next.
class Mesher {
 public:
  Mesher(Gpu& gpu, const State& state, const Tank& tank);

  /// `report` is the latest copy of the state's control.
  DeviceLiquid build(const Control& report, const SurfaceOptions& options);

 private:
  /// Sets `blocks_`, and returns how many slots they have.
  uint link_blocks(const Control& report);
  void label_nodes(uint slots);
  void take_census(uint particles);
  void shape_quads(Recorder& to, const SurfaceOptions& options, const DeviceLiquid& mesh);
  void smooth_surface(Recorder& to, std::span<const float> series);
  void add_drops(Recorder& to, const DeviceBall& ball, const DeviceLiquid& mesh);

  Gpu& gpu_;
  const State& s_;
  /// A copy, since the layout that it came from goes when the scene changes.
  Tank tank_;

  /// Nodes along a block's side, between the walls, and in all.
  int side_ = 0;
  ivec3 end_{0};
  uint node_total_ = 0;
  uint vertex_count_ = 0;
  uint quad_count_ = 0;
  uint body_count_ = 0;
  uint drop_count_ = 0;

  /// The grid's or, with merged cells, the mesher's own.
  Buffer blocks_, own_blocks_;
  Buffer cases_, ball_, totals_;
  Buffer cell_levels_, levels_, labels_, nodes_, starts_;
  Buffer bodies_, drop_bits_, drop_starts_;
  Buffer vertices_, quads_, positions_, moved_, pulls_, earlier_moves_;
  LiquidPool meshes_;
};

}  // namespace upwell::vulkan
