#include "cpu/boundary/solid_field.hpp"

namespace upwell::cpu {

const SolidBlock& SolidField::block(const ivec3& coordinates) const {
  if (layout_->solids().empty()) return nothing_;
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[block_key(coordinates)];
  lock.unlock();
  std::call_once(entry.sampled, [&] { entry.block = sample_solids(*layout_, coordinates); });
  return entry.block;
}

const SolidBlock& SolidCursor::block(const ivec3& offset) {
  if (largest(glm::abs(offset)) > 1) return field_.block(home_ + offset);
  const SolidBlock*& known = around_[13 + offset.x + 3 * offset.y + 9 * offset.z];
  if (known == nullptr) known = &field_.block(home_ + offset);
  return *known;
}

SolidPoint SolidCursor::at(const vec3& position) {
  const vec3 inside = walls_.confine(position);
  const ivec3 offset = block_of(ivec3(glm::floor(inside)));
  const SolidBlock& found = block(offset);
  return found.samples ? found.samples->at(inside - vec3(offset * block_side)) : SolidPoint{found.clearance, vec3(0)};
}

bool SolidCursor::no_slip(const vec3& position) {
  const ivec3 cell = glm::floor(walls_.confine(position));
  const SolidBlock& found = block(block_of(cell));
  return found.samples && found.samples->no_slip[cell_index(within_block(cell))];
}

}  // namespace upwell::cpu
