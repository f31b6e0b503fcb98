#include "capi/host_frame.hpp"

#include <cmath>
#include <utility>

#include "base/math.hpp"
#include "scene/checker.hpp"

namespace upwell::capi {
namespace {

std::array<double, 3> typed_components(const upw_vec3& v) { return {as_typed(v.x), as_typed(v.y), as_typed(v.z)}; }

int axis_of(upw_direction direction) { return std::abs(direction) - 1; }

}  // namespace

double as_typed(float value) {
  if (!std::isnormal(value)) return value;
  // A float keeps six digits.
  const double scale = std::pow(10.0, 5 - std::floor(std::log10(std::abs(value))));
  const double decimal = std::round(value * scale) / scale;
  return static_cast<float>(decimal) == value ? decimal : value;
}

UpAxis HostFrame::up_for(const upw_axes& axes) { return axes.up == UPW_PLUS_Z ? UpAxis::z : UpAxis::y; }

HostFrame::HostFrame(const upw_axes& axes, UpAxis scene_up)
    : units_(as_typed(axes.units_per_meter)), clockwise_(axes.clockwise) {
  const Scene none;
  const Checker check(none, "axes");
  check.positive("units_per_meter", units_);
  const std::array host{axes.right, axes.up, axes.forward};
  if (host == decltype(host){}) return;
  unsigned seen = 0;
  for (const upw_direction direction : host) seen |= direction >= -3 && direction <= 3 ? 1U << std::abs(direction) : 0;
  check.require(seen == 0b1110, "", "right, up and forward must lie along three different axes, or all be 0");

  const auto scene = scene_up == UpAxis::y ? std::array{UPW_PLUS_X, UPW_PLUS_Y, UPW_MINUS_Z}
                                           : std::array{UPW_PLUS_X, UPW_PLUS_Z, UPW_PLUS_Y};
  for (int i = 0; i < 3; ++i) {
    map_.from[axis_of(host[i])] = axis_of(scene[i]);
    map_.factor[axis_of(host[i])] = host[i] * scene[i] > 0 ? 1 : -1;
  }
  const bool cyclic = map_.from[1] == (map_.from[0] + 1) % 3;
  hand_ = (cyclic ? 1 : -1) * map_.factor[0] * map_.factor[1] * map_.factor[2];
}

Vec3 HostFrame::turned(const std::array<double, 3>& v, double divisor) const {
  dvec3 result(0);
  for (int i = 0; i < 3; ++i) result[map_.from[i]] = map_.factor[i] * v[i] / divisor;
  return to_vec3(result);
}

Vec3 HostFrame::vector(const upw_vec3& v) const { return turned(typed_components(v), units_); }
Vec3 HostFrame::exact(const upw_vec3& v) const { return turned({v.x, v.y, v.z}, units_); }
Vec3 HostFrame::direction(const upw_vec3& v) const { return turned(typed_components(v), 1); }
Vec3 HostFrame::axial(const upw_vec3& v) const { return turned(typed_components(v), hand_); }

Vec3 HostFrame::by_axis(const upw_vec3& v, int power) const {
  return to_vec3(to_glm(turned(typed_components(v), std::pow(units_, power))) * to_glm(turned({1, 1, 1}, 1)));
}

Quaternion HostFrame::rotation(const upw_quat& q) const {
  const auto [x, y, z] = axial({q.x, q.y, q.z});
  return {x, y, z, as_typed(q.w)};
}

Box HostFrame::box(const upw_vec3& min, const upw_vec3& max) const {
  dvec3 low = to_glm(vector(min));
  dvec3 high = to_glm(vector(max));
  for (int i = 0; i < 3; ++i) {
    if (map_.factor[i] < 0) std::swap(low[map_.from[i]], high[map_.from[i]]);
  }
  return {to_vec3(low), to_vec3(high)};
}

Side HostFrame::side(int host_side) const {
  const int axis = host_side / 2;
  return static_cast<Side>(2 * map_.from[axis] + (map_.factor[axis] > 0 ? host_side % 2 : 1 - host_side % 2));
}

AxisMap HostFrame::host_map(int power) const {
  AxisMap scaled = map_;
  for (double& factor : scaled.factor) factor *= std::pow(units_, power);
  return scaled;
}

upw_vec3 HostFrame::host_vector(const Vec3& v, int power) const {
  const AxisMap map = host_map(power);
  const auto component = [&](int i) { return static_cast<float>(map.factor[i] * to_glm(v)[map.from[i]]); };
  return {component(0), component(1), component(2)};
}

upw_vec3 HostFrame::host_axial(const Vec3& v, int power) const {
  return host_vector(to_vec3(hand_ * to_glm(v)), power);
}

upw_quat HostFrame::host_rotation(const Quaternion& q) const {
  const auto [x, y, z] = host_axial({q.x, q.y, q.z}, 0);
  return {x, y, z, static_cast<float>(q.w)};
}

}  // namespace upwell::capi
