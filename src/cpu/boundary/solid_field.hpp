#pragma once

#include <mutex>
#include <unordered_map>

#include "cpu/boundary/solid_block.hpp"
#include "cpu/boundary/walls.hpp"

namespace upwell::cpu {

/// The solids, sampled block by block when liquid first comes near, and kept. Safe to use from any thread.
class SolidField {
 public:
  explicit SolidField(std::shared_ptr<const Layout> layout) : layout_(std::move(layout)) {}

  const Tank& tank() const { return layout_->tank(); }
  const SolidBlock& block(const ivec3& coordinates) const;

 private:
  struct Entry {
    std::once_flag sampled;
    SolidBlock block;
  };

  std::shared_ptr<const Layout> layout_;
  SolidBlock nothing_{std::numeric_limits<float>::max(), nullptr};
  mutable std::mutex mutex_;
  mutable std::unordered_map<BlockKey, Entry> entries_;
};

/// Point queries around one block, for one thread. Positions are in cells from that block's corner.
class SolidCursor {
 public:
  SolidCursor(const SolidField& field, const ivec3& home) : field_(field), home_(home), walls_(field.tank(), home) {}

  const Walls& walls() const { return walls_; }
  const SolidBlock& home() { return block(ivec3(0)); }

  /// Far from solids the distance is only a lower bound, and the gradient is zero.
  SolidPoint at(const vec3& position);
  bool no_slip(const vec3& position);

 private:
  const SolidBlock& block(const ivec3& offset);

  const SolidField& field_;
  ivec3 home_;
  Walls walls_;
  std::array<const SolidBlock*, 27> around_{};
};

}  // namespace upwell::cpu
