#include "bodies/constraints.hpp"

#include "base/archive.hpp"

namespace upwell::bodies {
namespace {

constexpr ImpulseOptions for_travel{.friction = 0.5, .joint_recovery = 1};
constexpr ImpulseOptions for_push{.softness = 0.1, .joint_recovery = 0.8};
/// A solve changes travels, which may then lead to other contacts. It is repeated at most this often.
constexpr int most_rounds = 12;
/// Of its way out of the gap, a body is pushed this share in a substep.
constexpr double push_share = 0.5;
/// Cells that are not worth a push, and cells or radians that a joint may be out.
constexpr double push_tolerance = 5e-5;
constexpr double joint_tolerance = 2e-3;
/// Radians in a substep.
constexpr double resolved_turn = 0.1;

/// Whether a pinned mover could not swing away from this contact, which would then only jam it: as when a door stands
/// on the floor, or the contact is at the hinge.
bool is_beyond_its_swing(const Mover& mover, const dvec3& arm, const dvec3& normal) {
  if (!mover.pinned) return mover.inverse_mass == 0;
  const glm::dmat3& m = mover.inverse_inertia;
  const dvec3 axis = glm::normalize(
      std::max({m[0], m[1], m[2]}, [](const dvec3& a, const dvec3& b) { return glm::length(a) < glm::length(b); }));
  const dvec3 swing = glm::cross(axis, arm);
  return glm::length(swing) < 1 || std::abs(glm::dot(swing, normal)) < 0.1 * glm::length(swing);
}

/// How far the end of an arm strays from the tangent that the solver moves it along. Making up for that keeps a swing
/// from losing energy. It fades for turns that the substep cannot resolve, which are better damped.
dvec3 arc_of(const dvec3& turn, const dvec3& arm) {
  return (rotation_by(turn) * arm - arm - glm::cross(turn, arm)) / (1 + std::pow(glm::length(turn) / resolved_turn, 4));
}

double drift_of(const Joint& joint, std::span<const Mover> movers) {
  const auto point = [&](int end) { return movers[joint.movers[end]].pose.position + joint.arms[end]; };
  return std::max(glm::distance(point(0), point(1)), glm::distance(joint.axes[0], joint.axes[1]));
}

/// The room is what remains of the touch's own when the travels so far are taken back.
Contact contact_of(const Touch& touch, double share, int first, int second, std::span<const Mover> movers) {
  const Mover& a = movers[first];
  const Mover& b = movers[second];
  const dvec3 arm_a = touch.point - (a.pose.position + share * a.travel.linear);
  const dvec3 arm_b = touch.point - touch.distance * touch.normal - (b.pose.position + share * b.travel.linear);
  const double parting = glm::dot(shifted(a.travel, arm_a).linear - shifted(b.travel, arm_b).linear, touch.normal);
  return {{{first, second}, {arm_a, arm_b}}, touch.normal, touch.distance - body_gap - share * parting};
}

}  // namespace

void Constraints::join(std::span<const Mover> movers, int child, int parent, const dvec3& point, const dvec3& axis) {
  const Rigid a = movers[child].pose.inverse();
  const Rigid b = movers[parent].pose.inverse();
  joints_.push_back({{{child, parent}, {a(point), b(point)}}, {a.rotation * axis, b.rotation * axis}});
  excused_.insert(pair_of(child, parent));
}

void Constraints::excuse_overlaps(std::span<const Mover> movers, int mover) {
  for (const auto& [a, b] : near_pairs(movers)) {
    if (a != mover && b != mover) continue;
    const Meeting meeting = Encounter(colliders_[a], colliders_[b]).at_start(movers[a], movers[b]);
    const auto overlaps = [](const Touch& touch) { return touch.distance < -body_gap; };
    if (std::ranges::any_of(meeting.touches, overlaps)) excused_.emplace(a, b);
  }
}

Constraints::Outcome Constraints::solve(std::span<const Mover> movers, double dt, double most_push) {
  Outcome outcome;
  for (const Mover& mover : movers) outcome.travels.push_back(mover.travel);
  std::vector<Mover> solved(movers.begin(), movers.end());
  Found found;
  const auto solve_found = [&] {
    outcome.travels = solver_.solve(movers, found.contacts, joints_for_travel(solved), for_travel);
    for (std::size_t i = 0; i < solved.size(); ++i) solved[i].travel = outcome.travels[i];
  };
  if (!joints_.empty()) solve_found();  // Joints need to know roughly how their movers turn.
  if (search(solved, false, dt, found) || !joints_.empty()) solve_found();
  for (int round = 0; round < most_rounds && search(solved, true, dt, found); ++round) solve_found();

  outcome.pushes = pushes_for(movers, outcome.travels, found, std::min(most_push, body_gap / 2));
  outcome.bearings.resize(movers.size(), dvec3(0));
  outcome.stops = outcome.bearings;
  for (const Contact& contact : found.contacts) {
    for (int side = 0; side < 2; ++side) {
      const dvec3 impulse = (side == 0 ? contact.impulse : -contact.impulse) * contact.normal;
      const int own = contact.movers[side];
      outcome.bearings[own] += impulse;
      if (movers[contact.movers[1 - side]].inverse_mass == 0) outcome.stops[own] += impulse * movers[own].inverse_mass;
    }
  }
  for (const auto& [key, index] : found.indices) outcome.forces.emplace(key, found.contacts[index].impulse / (dt * dt));
  return outcome;
}

Constraints::Pair Constraints::pair_of(int a, int b) const {
  return std::pair(colliders_[a].reach(), a) < std::pair(colliders_[b].reach(), b) ? Pair(a, b) : Pair(b, a);
}

std::vector<Constraints::Pair> Constraints::near_pairs(std::span<const Mover> movers) const {
  std::vector<Bounds> swept(movers.size());
  for (std::size_t i = 0; i < movers.size(); ++i) {
    for (const dvec3& place : {movers[i].pose.position, movers[i].pose.position + movers[i].travel.linear}) {
      swept[i].add({place - (colliders_[i].reach() + body_gap), place + (colliders_[i].reach() + body_gap)});
    }
  }
  std::vector<Pair> pairs;
  for (int a = 0; a < std::ssize(movers) && movers[a].inverse_mass > 0; ++a) {
    for (int b = a + 1; b < std::ssize(movers); ++b) {
      if (swept[a].overlaps(swept[b]) && !excused_.contains(pair_of(a, b))) pairs.push_back(pair_of(a, b));
    }
  }
  return pairs;
}

bool Constraints::search(std::span<const Mover> movers, bool on_the_way, double dt, Found& found) const {
  bool any = false;
  for (const auto& [a, b] : near_pairs(movers)) {
    Encounter& encounter = found.encounters.try_emplace({a, b}, colliders_[a], colliders_[b]).first->second;
    const Meeting meeting =
        on_the_way ? encounter.on_the_way(movers[a], movers[b]) : encounter.at_start(movers[a], movers[b]);
    const Rigid pose = movers[a].pose_at(meeting.share);
    for (const Touch& touch : meeting.touches) {
      any = true;
      Contact contact = contact_of(touch, meeting.share, a, b, movers);
      if (is_beyond_its_swing(movers[a], contact.arms[0], contact.normal) &&
          is_beyond_its_swing(movers[b], contact.arms[1], contact.normal)) {
        continue;
      }
      const Key key = key_of(contact, pose);
      if (const auto force = forces_.find(key); force != forces_.end()) contact.impulse = force->second * dt * dt;
      found.add(key, contact);
    }
  }
  return any;
}

void Constraints::Found::add(const Key& key, const Contact& contact) {
  const std::size_t index = indices.try_emplace(key, contacts.size()).first->second;
  contacts.resize(indices.size());
  rooms.resize(indices.size(), infinity);
  if (contact.room >= rooms[index]) return;
  rooms[index] = contact.room;
  contacts[index] = contact;
  contacts[index].room = std::max(contact.room, 0.0);
}

Constraints::Key Constraints::key_of(const Contact& contact, const Rigid& first_pose) const {
  // Odd numbers keep the corners and the middle of a box away from where the rounding changes.
  const Bounds& bounds = colliders_[contact.movers[0]].bounds();
  const dvec3 spacing = glm::clamp(bounds.size() / 8.3, 0.01, 1.93);
  const ivec3 place(glm::round((contact.arms[0] * first_pose.rotation - bounds.centre()) / spacing));
  const ivec3 normal(glm::round(contact.normal * 8.3));
  return {contact.movers[0], contact.movers[1], place.x, place.y, place.z, normal.x, normal.y, normal.z};
}

std::vector<Joint> Constraints::placed_joints(std::span<const Mover> movers) const {
  std::vector<Joint> joints = joints_;
  for (Joint& joint : joints) {
    for (int end = 0; end < 2; ++end) {
      joint.arms[end] = movers[joint.movers[end]].pose.rotation * joint.arms[end];
      joint.axes[end] = movers[joint.movers[end]].pose.rotation * joint.axes[end];
    }
  }
  return joints;
}

std::vector<Joint> Constraints::joints_for_travel(std::span<const Mover> movers) const {
  std::vector<Joint> joints = placed_joints(movers);
  for (Joint& joint : joints) {
    const Mover& child = movers[joint.movers[0]];
    const Mover& parent = movers[joint.movers[1]];
    // What a joint has drifted is left to the push. As a velocity it would feed a whipping chain.
    joint.arms[0] = parent.pose.position + joint.arms[1] - child.pose.position;
    joint.axes[0] = joint.axes[1];
    joint.arms[0] += arc_of(child.travel.angular, joint.arms[0]);
    joint.arms[1] += arc_of(parent.travel.angular, joint.arms[1]);
  }
  return joints;
}

std::vector<Screw> Constraints::pushes_for(std::span<const Mover> movers, std::span<const Screw> travels,
                                           const Found& found, double most_push) {
  std::vector<double> rooms;
  for (std::size_t i = 0; i < found.contacts.size(); ++i) {
    const double room = found.rooms[i] + found.contacts[i].parting(travels);
    rooms.push_back(room > 0 ? room : std::max(push_share * room, -most_push));
  }
  const bool within_gap = std::ranges::any_of(
      rooms, [tolerance = std::min(push_tolerance, most_push / 2)](double room) { return room < -tolerance; });

  std::vector<Screw> pushes(movers.size());
  std::vector<Mover> still(movers.begin(), movers.end());
  std::vector<Contact> contacts = found.contacts;
  // A joint is far from linear, so it may take several rounds to close.
  for (int round = 0; round < most_rounds; ++round) {
    for (std::size_t i = 0; i < still.size(); ++i) {
      still[i].pose = moved(movers[i].pose, travels[i] + pushes[i]);
      still[i].travel = {};
    }
    const std::vector<Joint> joints = placed_joints(still);
    const auto is_open = [&](const Joint& joint) { return drift_of(joint, still) > joint_tolerance; };
    if ((round > 0 || !within_gap) && std::ranges::none_of(joints, is_open)) break;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
      contacts[i].room = rooms[i] + contacts[i].parting(pushes);
      contacts[i].impulse = 0;
    }
    const std::vector<Screw> more = solver_.solve(still, contacts, joints, for_push);
    for (std::size_t i = 0; i < pushes.size(); ++i) pushes[i] = pushes[i] + more[i];
  }
  return pushes;
}

void Constraints::archive(Archive& state) {
  std::vector<Pair> excused(excused_.begin(), excused_.end());
  state["excused"].list(excused, [](Archive& item, Pair& pair) { item.row(pair.first, pair.second); });
  excused_ = {excused.begin(), excused.end()};
  std::vector<std::pair<Key, double>> forces(forces_.begin(), forces_.end());
  state["forces"].list(forces, [](Archive& item, auto& contact) {
    item("key", contact.first);
    item("force", contact.second);
  });
  forces_ = {forces.begin(), forces.end()};
}

}  // namespace upwell::bodies
