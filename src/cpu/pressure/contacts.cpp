#include "cpu/pressure/contacts.hpp"

namespace upwell::cpu {

Contacts::Contacts(const SolidField& solids, const Grid& grid, PoissonSolver& solver, const vec3& kick)
    : solids_(solids),
      grid_(grid),
      solver_(solver),
      kick_(kick),
      domain_(solids.scenery().ranges.solids),
      entries_(grid.blocks.size()) {
  for_active(solver.fine(), [this](int slot) { entries_[slot] = list(slot); });
}

std::vector<Contacts::Entry> Contacts::list(int slot) const {
  ShapeView view = solids_.view(grid_.blocks.block(slot), at_start);
  const Walls& walls = view.home_walls;
  const SolidBlock* block = solids_.block(slot);
  std::vector<Entry> entries;
  if (block == nullptr && !touches_walls(walls)) return entries;
  const float* unknown = solver_.fine().inverse_diagonal[slot];
  CellCut plain{.owner = -1, .second = -1};
  for_each_point(block_side, [&](const ivec3& cell) {
    const int index = cell_index(cell);
    const CellCut* cut = solids_.cut_of({slot, index});
    const bool by_solid = cut != nullptr;
    const bool by_wall = smallest(cell - walls.first_cell) == 0 || smallest(walls.end_cell - cell) == 1;
    if ((!by_solid && !by_wall) || unknown[index] == 0) return;
    const auto [lower, upper] = faces_around(grid_.wet_fraction, grid_.blocks, slot, cell);
    const vec3 width = width_of(walls, cell);
    plain.depth = vec3(width.x * width.y * width.z);
    const vec3 centre = vec3(cell) + 0.5F;
    for (int which = by_solid ? 0 : most_contacts - 1; which < most_contacts; ++which) {
      const Contact contact = contact_of(by_solid ? *cut : plain, lower, upper, which, domain_);
      if (contact.owner < 0) continue;
      entries.push_back(
          {index, contact,
           contact.owner == domain_ ? vec3(view.home_cell) + centre : view.arm_of(contact.owner, centre)});
    }
  });
  return entries;
}

void Contacts::add_sources(std::span<const Wrench> drags) {
  const Scenery& scenery = solids_.scenery();
  for_active(solver_.fine(), [&](int slot) {
    for (const auto& [index, contact, arm] : entries_[slot]) {
      if (contact.owner < domain_) solver_.rhs[slot][index] -= outflow_to(scenery.shapes[contact.owner], contact, arm);
    }
    add_inlets(slot);
  });

  BodyCoupling& bodies = solver_.bodies;
  bodies.rows.clear();
  bodies.mobilities = scenery.bodies;
  if (scenery.bodies.empty()) return;
  // The weight of the liquid between the cells' centres and a body does not depend on the solve, nor does its drag.
  std::vector<Wrench> weights = scenery.by_body(drags);
  for (const int slot : solver_.fine().active) {
    for (const auto& [index, contact, arm] : entries_[slot]) {
      const int body = body_of(contact.owner);
      if (body < 0) continue;
      bodies.rows.push_back({{slot, index}, body, wrench_of(contact.area, arm), rim_of(slot, index, body)});
      weights[body] = sum_of(weights[body], wrench_of(kick_ * contact.reach, arm));
    }
  }
  bodies.respond_to(weights);
  bodies.move(1, solver_.rhs);
}

vec3 Contacts::rim_of(int slot, int index, int body) const {
  vec3 rim(0);
  for (const Entry& entry : std::ranges::equal_range(entries_[slot], index, {}, &Entry::index)) {
    const int owner = entry.contact.owner;
    if (owner == domain_) {
      rim += entry.contact.area;
    } else if (body_of(owner) != body) {
      ShapeView view = solids_.view(grid_.blocks.block(slot), at_start);
      rim += rim_area(entry.contact.area, vec3(view.distance_to(owner, vec3(cell_at(index)) + 0.5F)));
    }
  }
  return rim;
}

void Contacts::add_inlets(int slot) {
  ShapeView inlets = solids_.inlets_near(grid_.blocks.block(slot));
  if (inlets.nearby_count() == 0) return;
  ShapeView solids = solids_.near(grid_.blocks.block(slot), at_start);
  for (int index = 0; index < block_cells; ++index) {
    for (int k = 0; k < inlets.nearby_count() && solver_.fine().inverse_diagonal[slot][index] > 0; ++k) {
      vec3 behind;
      const float flow = inlets.delivery_of(inlets.nearby_at(k), cell_at(index), behind);
      if (flow == 0) continue;
      const bool submerged = grid_.surface_distance[grid_.blocks.near(slot, glm::floor(behind))] < 0;
      if (submerged || solids.is_backed(vec3(cell_at(index)) + 0.5F, behind)) solver_.rhs[slot][index] += flow;
    }
  }
}

void Contacts::sum_impulses(bool of_bodies, std::vector<Wrench>& impulses) const {
  std::vector<std::vector<std::pair<int, Wrench>>> parts(entries_.size());
  for_active(solver_.fine(), [&](int slot) {
    const auto add = [&block = parts[slot]](int entry, const Wrench& term) {
      auto part = std::ranges::find(block, entry, &std::pair<int, Wrench>::first);
      if (part == block.end()) part = block.insert(part, {entry, {}});
      part->second = sum_of(part->second, term);
    };
    for (const auto& [index, contact, arm] : entries_[slot]) {
      if ((body_of(contact.owner) >= 0) != of_bodies) continue;
      const vec3 push = static_cast<float>(solver_.solution[slot][index]) * contact.area + kick_ * contact.reach;
      add(contact.owner, wrench_of(push, arm));
      if (of_bodies) add(domain_ + 1 + body_of(contact.owner), {span_of(contact, arm), vec3(0)});
    }
  });
  for (const auto& block : parts) {
    for (const auto& [owner, part] : block) impulses[owner] = sum_of(impulses[owner], part);
  }
}

}  // namespace upwell::cpu
