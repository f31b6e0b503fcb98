#include "scene/kinematics.hpp"

#include "base/archive.hpp"

namespace upwell {

Kinematics::Kinematics(const Scene& scene) {
  for (int i = 0; i < std::ssize(scene.solids); ++i) names_.emplace(scene.solids[i].name, i);
  const auto add = [this](List list, const Rigid& pose, const std::string& parent,
                          const std::optional<Motion>& motion) {
    lists_[static_cast<int>(list)].push_back({Trajectory(pose, motion), find(parent), motion.has_value()});
  };
  for (const Solid& solid : scene.solids) add(List::solids, pose_of(solid.shape), solid.parent, solid.motion);
  for (const Inlet& inlet : scene.inlets) add(List::inlets, {to_glm(inlet.position)}, inlet.parent, inlet.motion);
  for (const Drain& drain : scene.drains) add(List::drains, pose_of(drain.shape), drain.parent, {});
  for (const ForceField& field : scene.force_fields)
    add(List::force_fields, field.shape ? pose_of(*field.shape) : Rigid(), field.parent, {});
  for (int i = 0; i < std::ssize(scene.solids); ++i) {
    int above = i;
    while (above != no_solid && !is_free(scene.solids[above])) above = parent_of(above);
    lists_.front()[i].body = above;
  }
}

int Kinematics::host_body_of(int solid) const {
  if (solid == no_solid || body_of(solid) != no_solid) return no_solid;
  return solids()[solid].hosted ? solid : host_body_of(parent_of(solid));
}

bool Kinematics::moves(ItemRef item) const {
  return at(item).moves_itself() || at(item).body != no_solid || moves(at(item).parent);
}

Rigid Kinematics::solid_pose(int solid, double time) const {
  if (solid == no_solid || body_of(solid) != no_solid) return start_pose(solid);
  Rigid pose = solid_pose(parent_of(solid), time) * own_pose({List::solids, solid}, time);
  if (const std::optional<Shift>& shift = solids()[solid].shift; shift && time > 0) pose.position += shift->at(time);
  return pose;
}

Rigid Kinematics::start_pose(int solid) const {
  return solid == no_solid ? Rigid() : start_pose(parent_of(solid)) * solids()[solid].path.at(0);
}

Rigid Kinematics::inlet_pose(int inlet, double time) const {
  return solid_pose(parent_of({List::inlets, inlet}), time) * own_pose({List::inlets, inlet}, time);
}

Rigid Kinematics::own_pose(ItemRef item, double time) const {
  const Item& found = at(item);
  return found.guide ? found.guide->at(time) : found.path.at(std::max(time, 0.0));
}

Rigid Kinematics::own_displacement(ItemRef item, double time) const {
  return is_guided(item) ? own_pose(item, time) * at(item).path.at(0).inverse() : Rigid();
}

dvec3 Kinematics::Shift::at(double time) const {
  return time >= to ? after : glm::mix(before, after, std::max(time - from, 0.0) / (to - from));
}

Rigid Kinematics::Guide::at(double time) const {
  if (time >= to || before == after) return after;
  const double share = std::max(time - from, 0.0) / (to - from);
  return {glm::mix(before.position, after.position, share),
          glm::normalize(glm::slerp(before.rotation, after.rotation, share))};
}

void Kinematics::drag(int solid, const dvec3& target, double from, double to) {
  const Shift shift = solids()[solid].shift.value_or(Shift());
  at({List::solids, solid}).shift = {shift.at(from), shift.at(to) + target - solid_pose(solid, to).position, from, to};
}

void Kinematics::guide(ItemRef item, const Guide& way) {
  at(item).guide = way;
  at(item).shift.reset();
}

void Kinematics::inherit(ItemRef item, const Kinematics& earlier, ItemRef earlier_item) {
  const Item& old = earlier.at(earlier_item);
  at(item).shift = old.shift;
  at(item).guide = old.guide;
  at(item).hosted = old.hosted;
}

void Kinematics::archive(Archive& state) {
  for (std::size_t list = 0; list < list_count; ++list) {
    state[name_of(static_cast<List>(list))].each(lists_[list].size(), [&](Archive& saved, int place) {
      const auto archive_way = [](Archive way, auto& held) {
        way.optional(held, [&way](auto& ends) {
          way("before", ends.before);
          way("after", ends.after);
          way("from", ends.from);
          way("to", ends.to);
        });
      };
      Item& item = lists_[list][place];
      archive_way(saved["shift"], item.shift);
      archive_way(saved["guide"], item.guide);
      saved("hosted", item.hosted);
    });
  }
}

}  // namespace upwell
