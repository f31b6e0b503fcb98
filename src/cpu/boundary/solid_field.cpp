#include "cpu/boundary/solid_field.hpp"

#include <utility>

#include "base/parallel.hpp"

namespace upwell::cpu {

ShapeView SolidField::near(const ivec3& block, int moment) const {
  ShapeView solids = view(block, moment);
  solids.gather(0, scenery_->ranges.solids, solid_reach);
  return solids;
}

ShapeView SolidField::view_at(const dvec3& position) const { return view(block_around(position, tank()), at_end); }

void SolidField::cut(const BlockGrid& blocks) {
  by_slot_.assign(blocks.size(), nullptr);
  if (layout_->solids().empty()) return;
  if (std::exchange(kept_revision_, scenery_->revision) != scenery_->revision) kept_.clear();
  fresh_.resize(blocks.size());
  std::vector<std::uint8_t> to_keep(blocks.size());
  parallel_for(blocks.size(), Schedule::balanced, [&](int slot) {
    const ShapeView solids = near(blocks.block(slot), at_end);
    if (solids.nearby_count() == 0) return;
    const bool fixed = !solids.any_nearby(shape_moves);
    if (const auto found = kept_.find(blocks.keys()[slot]); fixed && found != kept_.end()) {
      by_slot_[slot] = found->second.get();
      return;
    }
    if (!fresh_[slot]) fresh_[slot] = std::make_unique_for_overwrite<SolidBlock>();
    if (cut_solids(solids, scenery_->against_gravity(), *fresh_[slot])) by_slot_[slot] = fresh_[slot].get();
    to_keep[slot] = fixed ? 1 : 0;
  });
  for (int slot = 0; slot < blocks.size(); ++slot) {
    if (to_keep[slot] != 0) kept_[blocks.keys()[slot]] = by_slot_[slot] != nullptr ? std::move(fresh_[slot]) : nullptr;
  }
}

}  // namespace upwell::cpu
