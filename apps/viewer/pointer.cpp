#include "viewer/pointer.hpp"

#include <GLFW/glfw3.h>

#include "io/studio/models.hpp"

namespace upwell::viewer {
namespace {

/// Radians for a drag across the picture's height, and the zoom for a turn of the wheel.
constexpr double orbit_rate = 3;
constexpr double zoom_rate = 0.87;
/// In the studio's units.
constexpr double nearest = 0.01;
constexpr double furthest = 50;
constexpr double lowest = 0.002;
/// Pixels that a click may slip.
constexpr double click_slip = 3;

/// In the studio, to a depth of 1.
dvec3 ray_through(const dvec2& pixel, const render::Lens& lens) {
  return dvec3(lens.corner) + pixel.x * dvec3(lens.across) + pixel.y * dvec3(lens.down);
}

/// The way along a ray to a region's surface, by sphere tracing, or infinity. Units are metres.
double way_to(const Region& region, const dvec3& origin, const dvec3& direction, double tolerance, double limit) {
  double way = 0;
  for (int step = 0; step < 400 && way < limit; ++step) {
    const dvec3 point = origin + way * direction;
    const double bound = region.least_distance(point);
    const double room = bound > 4 * tolerance ? bound : std::abs(region.distance(point));
    if (room < tolerance) return way;
    way += room;
  }
  return infinity;
}

/// The shifts that take a solid no further out of the domain, except upward if it is no container.
Bounds room_for(const Region& region, const Rigid& pose, const Tank& tank) {
  const Bounds domain = tank.world_bounds();
  if (!std::isfinite(largest(region.bounds().size()))) return {-domain.size(), domain.size()};
  const Bounds own = moved_bounds(region.bounds(), pose);
  Bounds room{glm::min(domain.low - own.low, 0.0), glm::max(domain.high - own.high, 0.0)};
  if (!region.inverted()) room.high[tank.up_axis] = std::max(domain.high[tank.up_axis] - own.low[tank.up_axis], 0.0);
  return room;
}

/// From the target to the camera, in the studio.
dvec3 arm_of(const Studio& studio, const Viewpoint& viewpoint) {
  return studio.from_world(viewpoint.position) - studio.from_world(viewpoint.target);
}

void set_arm(const Studio& studio, const dvec3& arm, Viewpoint& viewpoint) {
  dvec3 position =
      studio.from_world(viewpoint.target) + direction_of(arm) * std::clamp(glm::length(arm), nearest, furthest);
  position.y = std::max(position.y, lowest);
  viewpoint.position = studio.to_world(position);
}

}  // namespace

void Pointer::take(const Input& input, const Sight& sight, Viewpoint& viewpoint) {
  if (input.kind == Input::Kind::move) move(input.position - last_, sight, viewpoint);
  if (input.kind == Input::Kind::scroll) {
    set_arm(sight.studio, arm_of(sight.studio, viewpoint) * std::pow(zoom_rate, input.turns), viewpoint);
  }
  if (input.kind == Input::Kind::release && mode_ == Mode::orbit && travel_ <= click_slip) {
    const dvec3 ray = ray_through(input.position, render::lens_of(sight.studio, viewpoint, sight.size));
    click_ = {to_vec3(viewpoint.position), to_vec3(ray * sight.studio.turn())};
  }
  if (input.kind == Input::Kind::press || input.kind == Input::Kind::release) {
    travel_ = 0;
    mode_ = Mode::rest;
    grip_.reset();
  }
  if (input.kind == Input::Kind::press && input.code == GLFW_MOUSE_BUTTON_RIGHT) {
    grab(input.position, sight, viewpoint);
  } else if (input.kind == Input::Kind::press) {
    mode_ = input.code == GLFW_MOUSE_BUTTON_LEFT && !input.shift ? Mode::orbit : Mode::pan;
  }
  last_ = input.position;
}

void Pointer::grab(const dvec2& pixel, const Sight& sight, const Viewpoint& viewpoint) {
  const Studio& studio = sight.studio;
  const dvec3 ray = ray_through(pixel, render::lens_of(studio, viewpoint, sight.size));
  const dvec3 direction = glm::normalize(ray) * studio.turn();
  // Glass is taken only if nothing shows through it.
  std::pair best(true, infinity);
  for (int i = 0; i < std::ssize(sight.poses); ++i) {
    const SolidLook look = look_of(sight.scene.solids[i]);
    if (look == SolidLook::hidden) continue;
    const Rigid own = sight.poses[i].inverse();
    const double way = way_to(studio.unplaced(i), own(viewpoint.position), own.rotation * direction,
                              2e-3 * studio.scale(), furthest * studio.scale());
    if (way == infinity || std::pair(look == SolidLook::glass, way) >= best) continue;
    best = {look == SolidLook::glass, way};
    int whole = i;
    while (studio.kinematics().parent_of(whole) != no_solid && !is_free(sight.scene.solids[whole]))
      whole = studio.kinematics().parent_of(whole);
    wanted_ = sight.poses[whole].position;
    grip_ = {whole, wanted_};
    const Bounds shifts = room_for(studio.unplaced(i), sight.poses[i], studio.tank());
    room_ = {wanted_ + shifts.low, wanted_ + shifts.high};
    depth_ = way / studio.scale() / glm::length(ray);
    mode_ = Mode::drag;
  }
}

void Pointer::move(const dvec2& by, const Sight& sight, Viewpoint& viewpoint) {
  travel_ += glm::length(by);
  const Studio& studio = sight.studio;
  const render::Lens lens = render::lens_of(studio, viewpoint, sight.size);
  // In the world, at a depth of one of the studio's units.
  const dvec3 shift = (by.x * dvec3(lens.across) + by.y * dvec3(lens.down)) * studio.turn() * studio.scale();
  const dvec3 arm = arm_of(studio, viewpoint);
  if (grip_) grip_->target = glm::clamp(wanted_ += depth_ * shift, room_.low, room_.high);
  if (mode_ == Mode::pan) {
    viewpoint.target -= glm::length(arm) * shift;
    set_arm(studio, arm, viewpoint);
  }
  if (mode_ != Mode::orbit) return;
  const dvec2 turn = by * (orbit_rate / sight.size.y);
  const double azimuth = std::atan2(arm.x, arm.z) - turn.x;
  const double elevation = std::clamp(std::atan2(arm.y, std::hypot(arm.x, arm.z)) + turn.y, -1.55, 1.55);
  set_arm(studio, glm::dquat(dvec3(-elevation, azimuth, 0)) * dvec3(0, 0, glm::length(arm)), viewpoint);
}

}  // namespace upwell::viewer
