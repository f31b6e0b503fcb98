#include "bodies/encounter.hpp"

namespace upwell::bodies {
namespace {

/// Cells. Pieces touch this far outside the gap, and are only stopped if they would go this far into it. So what slides
/// over a surface meets none of the pieces ahead of it.
constexpr double slack = 0.02;
constexpr double touching = body_gap + slack;
constexpr int most_advances = 32;

}  // namespace

/// The way of one mover through a substep, as the other sees it.
class Encounter::Path {
 public:
  Path(const Mover& first, const Mover& second)
      : first_(first),
        second_(second),
        start_(at(0)),
        end_(at(1)),
        spin_(first.travel.angular - second.travel.angular) {
    const double turn = glm::length(second.travel.angular);
    const double speed = glm::length(first.travel.linear - second.travel.linear);
    swerve_ = turn * (2 * speed + turn * (glm::length(start_.position) + speed));
    wobble_ = turn * glm::length(spin_);
  }

  Rigid at(double share) const { return second_.pose_at(share).inverse() * first_.pose_at(share); }
  Rigid to_world(double share) const { return second_.pose_at(share); }

  /// Holds all that comes within touch of a box of the first.
  Bounds swept(const Bounds& box) const {
    const double radius = glm::length(box.size()) / 2;
    Bounds bounds;
    for (const Rigid& pose : {start_, end_}) bounds.add(pose(box.centre()));
    return grown(bounds, radius + bulge(glm::length(box.centre())) + touching);
  }
  Bounds swept(const Convex& piece) const {
    Bounds bounds;
    for (const Rigid& pose : {start_, end_}) bounds.add(Placed{piece, pose}.bounds());
    return grown(bounds, bulge(piece.reach()) + touching);
  }

  /// The first share at which two pieces are `distance` apart, or at least `limit`, by conservative advancement
  /// (Mirtich 1996).
  double share_at(double distance, const Convex& first, const Convex& second, double limit) const {
    const double reach = first.reach();
    const double acceleration = swerve_ + wobble_ * reach;
    double share = 0;
    for (int i = 0; i < most_advances && share < limit; ++i) {
      const Rigid a = first_.pose_at(share);
      const Rigid b = second_.pose_at(share);
      const Touch touch = nearest_touch({first, b.inverse() * a}, second, touching);
      if (touch.distance <= distance) break;
      const dvec3 normal = b.rotation * touch.normal;
      const double speed =
          glm::dot(shifted(second_.travel, a.position - b.position).linear - first_.travel.linear, normal) +
          glm::length(glm::cross(spin_, normal)) * reach;
      const double room = touch.distance - distance + slack / 4;
      const double mean_speed = (speed + std::sqrt(speed * speed + 2 * acceleration * room)) / 2;
      share = mean_speed > 0 ? share + room / mean_speed : limit;
    }
    return share;
  }

 private:
  /// How far a point within `reach` of the first's origin may stray from a straight line.
  double bulge(double reach) const { return (swerve_ + (wobble_ + glm::dot(spin_, spin_)) * reach) / 8; }

  Mover first_;
  Mover second_;
  Rigid start_;
  Rigid end_;
  dvec3 spin_;
  /// Bounds of what the second's turning adds to the acceleration of the first's origin, and to its angular one.
  double swerve_ = 0;
  double wobble_ = 0;
};

Meeting Encounter::at_start(const Mover& first, const Mover& second) {
  const Path still({first.pose}, {second.pose});
  Meeting meeting = meet(still, 0, candidates(still), touching);
  for (const Touch& touch : meeting.touches) start_distance_ = std::min(start_distance_, touch.distance);
  return meeting;
}

Meeting Encounter::on_the_way(const Mover& first, const Mover& second) {
  const Path path(first, second);
  const double too_near = std::max(start_distance_ - slack, slack);
  const std::vector<Pieces> pairs = candidates(path);
  double earliest = 1;
  Pieces culprit;
  for (const Pieces& pair : pairs) {
    const double share = path.share_at(too_near, first_.piece(pair.first), second_.piece(pair.second), earliest);
    if (share >= earliest) continue;
    earliest = share;
    culprit = pair;
  }
  if (earliest == 1) return {};
  Meeting meeting = meet(path, earliest, pairs, touching);
  // The advancement ran out of steps. A contact from where it got to still keeps them apart.
  return meeting.touches.empty() ? meet(path, earliest, {culprit}, infinity) : meeting;
}

std::vector<Encounter::Pieces> Encounter::candidates(const Path& path) const {
  const auto overlapping = [](const Bounds& bounds) {
    return [bounds](const Bounds& other) { return bounds.overlaps(other); };
  };
  std::vector<Pieces> pairs;
  first_.find([&](const Bounds& box) { return second_.find(overlapping(path.swept(box)), [](int) { return true; }); },
              [&](int a) {
                return second_.find(overlapping(path.swept(first_.piece(a))), [&](int b) {
                  if (!reported_.contains({a, b})) pairs.emplace_back(a, b);
                  return false;
                });
              });
  return pairs;
}

Meeting Encounter::meet(const Path& path, double share, const std::vector<Pieces>& pairs, double range) {
  const Rigid pose = path.at(share);
  std::vector<std::pair<Pieces, Touch>> near;
  double least = infinity;
  for (const Pieces& pair : pairs) {
    const Touch touch = nearest_touch({first_.piece(pair.first), pose}, second_.piece(pair.second), range);
    if (touch.distance > range) continue;
    near.emplace_back(pair, touch);
    least = std::min(least, touch.distance);
  }

  const Rigid to_world = path.to_world(share);
  Meeting meeting{share};
  for (const auto& [pair, nearest] : near) {
    reported_.insert(pair);
    const Placed piece{first_.piece(pair.first), pose};
    for (const Touch& touch : resting_touches(piece, second_.piece(pair.second), nearest, least - slack / 4)) {
      meeting.touches.push_back({to_world(touch.point), to_world.rotation * touch.normal, touch.distance});
    }
  }
  return meeting;
}

}  // namespace upwell::bodies
