#include "io/studio/studio.hpp"

namespace upwell {
namespace {

/// The stage reaches at most this many times the size of its contents beyond them.
constexpr double most_spread = 4;
/// Of the default camera, in degrees: to the right of the front, and above the horizon.
constexpr double azimuth = 27;
constexpr double elevation = 23;
/// The share of the picture that the scene fills.
constexpr double filled = 0.94;
/// Splashes seldom fill the room above the scene's contents, so the picture holds only this share of it.
constexpr double headroom = 0.5;
/// Motions are looked at this many times.
constexpr int motion_samples = 64;

dvec3 corner_of(const Bounds& bounds, int corner) {
  return glm::mix(bounds.low, bounds.high, glm::bvec3(cube_corner(corner)));
}

bool is_empty(const Bounds& bounds) { return !(smallest(bounds.size()) >= 0); }

void add_within(const Bounds& part, const Bounds& domain, Bounds& total) {
  if (!is_empty(overlap(part, domain))) total.add(overlap(part, domain));
}

/// An endless region is felt out on a lattice.
Bounds extent_in(const Region& region, const Bounds& domain) {
  if (std::isfinite(largest(region.bounds().size())) && !region.inverted()) return region.bounds();
  constexpr int steps = 16;
  Bounds found;
  for_each_point(steps + 1, [&](const ivec3& step) {
    const dvec3 point = domain.low + dvec3(step) / double{steps} * domain.size();
    if (region.distance(point) <= 0) found.add(point);
  });
  return found;
}

/// The greatest height that a throw reaches in a time. The speed and the acceleration are upward.
double rise(double speed, double acceleration, double duration) {
  const double time = acceleration < 0 ? std::clamp(-speed / acceleration, 0.0, duration) : duration;
  return std::max(time * (speed + acceleration * time / 2), 0.0);
}

/// Columns: to the right, up, and ahead.
glm::dmat3 camera_axes(const dvec3& ahead) {
  const dvec3 level = glm::cross(ahead, dvec3(0, 1, 0));
  const dvec3 right = glm::length(level) > 1e-9 ? glm::normalize(level) : dvec3(1, 0, 0);
  return {right, glm::cross(right, ahead), ahead};
}

/// The nearest place from which a camera with these axes and half-widths of view holds the bounds, in the middle.
dvec3 place_to_hold(const Bounds& bounds, const glm::dmat3& axes, const glm::dvec2& slopes) {
  dvec3 place(0, 0, infinity);
  for (int axis = 0; axis < 2; ++axis) {
    // Where the two sides of the view that touch the bounds cross the plane through the origin.
    glm::dvec2 reach(-infinity);
    for (int corner = 0; corner < 8; ++corner) {
      const dvec3 point = corner_of(bounds, corner) * axes;
      reach = glm::max(reach, glm::dvec2(point[axis], -point[axis]) - slopes[axis] * point.z);
    }
    place[axis] = (reach.x - reach.y) / 2;
    place.z = std::min(place.z, -(reach.x + reach.y) / (2 * slopes[axis]));
  }
  return axes * place;
}

}  // namespace

Bounds moved_bounds(const Bounds& bounds, const Rigid& pose) {
  Bounds moved;
  for (int corner = 0; corner < 8; ++corner) moved.add(pose(corner_of(bounds, corner)));
  return moved;
}

Studio::Studio(const Scene& scene) : tank_(scene.domain), kinematics_(scene) {
  const Bounds domain = tank_.world_bounds();
  const int up = tank_.up_axis;
  Bounds sources;
  double peak = -infinity;
  const auto add_source = [&](const Bounds& part, const dvec3& velocity) {
    if (is_empty(overlap(part, domain))) return;
    add_within(part, domain, sources);
    peak = std::max(peak, part.high[up] + rise(velocity[up], tank_.gravity[up], scene.time.duration));
  };
  for (const Liquid& liquid : scene.liquids) {
    const Rigid pose = kinematics_.solid_pose(kinematics_.find(liquid.parent), 0);
    add_source(extent_in(Region(carried_by(pose, liquid.shape)), domain), pose.rotation * to_glm(liquid.velocity));
  }
  for (int i = 0; i < std::ssize(scene.inlets); ++i) {
    const Rigid pose = kinematics_.inlet_pose(i, 0);
    add_source({pose.position, pose.position}, pose.rotation * to_glm(scene.inlets[i].velocity));
  }
  Bounds contents = sources;
  contents.high[up] = std::min(peak, domain.high[up]);
  Bounds solids;
  for (int i = 0; i < std::ssize(scene.solids); ++i) {
    const Solid& solid = scene.solids[i];
    const Bounds& own = solids_.emplace_back(solid.shape.with_position({}).with_rotation({}), solid.shell).bounds();
    if (!std::isfinite(largest(own.size())) || solid.look == SolidLook::hidden) continue;
    for (int sample = 0; sample <= (kinematics_.moves(i) ? motion_samples : 0); ++sample) {
      const Bounds placed = moved_bounds(own, kinematics_.solid_pose(i, scene.time.duration * sample / motion_samples));
      add_within(placed, domain, contents);
      solids.add(placed);
    }
  }
  if (is_empty(contents)) contents = domain;
  contents.low[up] = domain.low[up];

  const Bounds stage = overlap(domain, grown(contents, most_spread * largest(contents.size()) + 32 * tank_.cell));
  scale_ = largest(stage.size());
  origin_ = stage.centre();
  origin_[up] = stage.low[up];
  const int depth = 3 - up;
  const dvec3 along = unit(stage.size()[depth] > 1.2 * stage.size().x ? depth : 0);
  turn_ = glm::transpose(glm::dmat3(along, unit(up), glm::cross(along, dvec3(unit(up)))));
  stage_ = from_world(stage);
  surroundings_ = stage_;
  if (!is_empty(solids)) add_within(from_world(solids), grown(stage_, 0.25), surroundings_);
  framed_ = stage_;
  framed_.high.y = glm::mix(from_world(contents).high.y, stage_.high.y, headroom);
  likely_speed_ = guess_speed(scene, (is_empty(sources) ? contents : sources).high[up] - domain.low[up]);
}

double Studio::guess_speed(const Scene& scene, double fall) const {
  double given = 0;
  for (const Liquid& liquid : scene.liquids)
    given = std::max(
        {given, glm::length(to_glm(liquid.velocity)), glm::length(to_glm(liquid.angular_velocity)) * scale_ / 3});
  for (const Inlet& inlet : scene.inlets) given = std::max(given, glm::length(to_glm(inlet.velocity)));
  const double speed = std::sqrt(given * given + 2 * glm::length(tank_.gravity) * fall);
  return speed > 0 ? speed : scale_ / std::max(scene.time.duration, 1.0);
}

std::vector<Rigid> Studio::first_poses() const {
  std::vector<Rigid> poses(solids_.size());
  for (int i = 0; i < std::ssize(poses); ++i) poses[i] = kinematics_.solid_pose(i, 0);
  return poses;
}

Bounds Studio::from_world(const Bounds& bounds) const {
  Bounds turned;
  turned.add(from_world(bounds.low));
  turned.add(from_world(bounds.high));
  return turned;
}

Viewpoint Studio::viewpoint(const Camera& camera, const glm::ivec2& size) const {
  const dvec3 ahead = glm::dquat(glm::radians(dvec3(-elevation, azimuth, 0))) * dvec3(0, 0, -1);
  const double slope = filled * std::tan(glm::radians(camera.fov / 2));
  const dvec3 place = place_to_hold(framed_, camera_axes(ahead), {slope * size.x / size.y, slope});
  const dvec3 middle = place + ahead * glm::dot(framed_.centre() - place, ahead);
  const dvec3 target = camera.target ? to_glm(*camera.target) : to_world(camera.position ? framed_.centre() : middle);
  dvec3 position = from_world(target) + place - middle;
  position.y = std::max(position.y, 0.01);
  return {camera.position ? to_glm(*camera.position) : to_world(position), target, camera.fov};
}

glm::dmat3 Studio::axes_of(const Viewpoint& viewpoint) const {
  const dvec3 way = turn_ * (viewpoint.target - viewpoint.position);
  return camera_axes(way == dvec3(0) ? dvec3(0, 0, -1) : glm::normalize(way));
}

}  // namespace upwell
