#include "capi/definitions.hpp"

#include <cstring>

#include "base/math.hpp"
#include "scene/checker.hpp"
#include "scene/validation.hpp"

namespace upwell::capi {
namespace {

template <class T>
T element_at(const void* first, std::size_t index, std::size_t stride) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(first) + index * (stride > 0 ? stride : sizeof(T)), sizeof(T));
  return value;
}

std::string name_from(const char* name) { return name != nullptr ? name : ""; }

std::string parent_from(const HostedWorld& hosted, upw_solid parent) {
  if (parent.id == 0) return {};
  return hosted.world.scene().solids[hosted.world.place_of(live_id<SolidId>(hosted, parent.id))].name;
}

/// 0 stands for a value that is not given.
std::optional<double> unless_zero(double value) { return value != 0 ? std::optional(value) : std::nullopt; }

Geometry geometry_from(const HostedWorld& hosted, const upw_shape& def) {
  const HostFrame& frame = hosted.frame;
  switch (checked_choice(def.kind, UPW_SHAPE_MESH + 1, "shape.kind")) {
    case UPW_SHAPE_BOX:
      return frame.box(def.a, def.b);
    case UPW_SHAPE_SPHERE:
      return Sphere{frame.vector(def.a), frame.length(def.radius)};
    case UPW_SHAPE_CYLINDER:
      return Cylinder{frame.vector(def.a), frame.vector(def.b), frame.length(def.radius)};
    case UPW_SHAPE_CAPSULE:
      return Capsule{frame.vector(def.a), frame.vector(def.b), frame.length(def.radius)};
    case UPW_SHAPE_PLANE:
      return Plane{frame.vector(def.a), frame.direction(def.b)};
    case UPW_SHAPE_MESH:
      return hosted.meshes.at(live_mesh(hosted, def.mesh));
    default:
      throw InputError("shape: is missing; give one from upw_box, upw_sphere or the like");
  }
}

}  // namespace

std::uint32_t live_mesh(const HostedWorld& hosted, upw_mesh mesh) {
  if (hosted.owns(mesh.id) && hosted.meshes.contains(HostedWorld::id_in(mesh.id))) return HostedWorld::id_in(mesh.id);
  throw Failure(UPW_STALE_HANDLE, "the mesh has been destroyed, or is not this world's");
}

Mesh from_def(const HostedWorld& hosted, const upw_mesh_def& def) {
  const Scene none;
  const Checker check(none, "def");
  check.require(def.index_size == 2 || def.index_size == 4, "index_size", "must be 2 or 4");
  check.number("triangle_count", static_cast<double>(def.triangle_count), 1, limits::triangles);
  check.number("vertex_count", static_cast<double>(def.vertex_count), 3, 3 * limits::triangles);
  check.require(def.position_stride == 0 || def.position_stride >= sizeof(upw_vec3), "position_stride",
                "must be 0, or at least 12 bytes");
  check.require(def.positions != nullptr, "positions", "is null");
  check.require(def.indices != nullptr, "indices", "is null");

  TriangleMesh data{std::vector<Float3>(def.vertex_count), std::vector<Triangle>(def.triangle_count)};
  for (std::size_t i = 0; i < def.vertex_count; ++i)
    data.vertices[i] =
        to_float3(to_glm(hosted.frame.exact(element_at<upw_vec3>(def.positions, i, def.position_stride))));
  for (std::size_t i = 0; i < 3 * def.triangle_count; ++i) {
    data.triangles[i / 3][hosted.frame.clockwise() ? 2 - i % 3 : i % 3] =
        def.index_size == 2 ? element_at<std::uint16_t>(def.indices, i, 0)
                            : element_at<std::uint32_t>(def.indices, i, 0);
  }
  Mesh mesh(std::move(data));
  validate_shape(check, mesh);
  return mesh;
}

Shape from_def(const HostedWorld& hosted, const upw_shape& def) {
  require_unused(def.reserved, "shape");
  const Pose pose = hosted.frame.pose(def.pose);
  return Shape(geometry_from(hosted, def))
      .with_scale(hosted.frame.by_axis(def.scale, 0))
      .with_rotation(pose.rotation)
      .with_position(pose.position)
      .with_inverted(def.inverted);
}

Liquid from_def(const HostedWorld& hosted, const upw_liquid_def& def) {
  const HostFrame& frame = hosted.frame;
  return {.shape = from_def(hosted, def.shape),
          .velocity = frame.vector(def.velocity),
          .angular_velocity = frame.axial(def.angular_velocity),
          .connected_to = def.connected_to != nullptr ? std::optional(frame.vector(*def.connected_to)) : std::nullopt,
          .parent = parent_from(hosted, def.parent)};
}

std::optional<bool> slip_from(upw_slip slip) {
  if (checked_choice(slip, UPW_SLIP_DEFAULT + 1, "slip") == UPW_SLIP_DEFAULT) return std::nullopt;
  return slip == UPW_SLIP_YES;
}

Solid from_def(const HostedWorld& hosted, const upw_solid_def& def) {
  return {.name = name_from(def.name),
          .shape = from_def(hosted, def.shape),
          .slip = slip_from(def.slip),
          .contact_angle = as_typed(def.contact_angle),
          .shell = def.shell,
          .density = unless_zero(as_typed(def.density)),
          .mass = unless_zero(as_typed(def.mass)),
          .parent = parent_from(hosted, def.parent)};
}

Inlet from_def(const HostedWorld& hosted, const upw_inlet_def& def) {
  const HostFrame& frame = hosted.frame;
  const std::array size{frame.length(def.width), frame.length(def.height)};
  return {.name = name_from(def.name),
          .position = frame.vector(def.position),
          .radius = unless_zero(frame.length(def.radius)),
          .size = def.width != 0 || def.height != 0 ? std::optional(size) : std::nullopt,
          .velocity = frame.vector(def.velocity),
          .start = as_typed(def.start),
          .stop = unless_zero(as_typed(def.stop)),
          .parent = parent_from(hosted, def.parent)};
}

Drain from_def(const HostedWorld& hosted, const upw_drain_def& def) {
  return {name_from(def.name), from_def(hosted, def.shape), parent_from(hosted, def.parent)};
}

ForceField from_def(const HostedWorld& hosted, const upw_force_field_def& def) {
  const HostFrame& frame = hosted.frame;
  Vec3 axis = frame.axial(def.vortex_axis);
  if (axis == Vec3()) axis = frame.axial(frame.host_vector(to_vec3(unit(hosted.up_axis)), 0));
  return {.name = name_from(def.name),
          .shape = def.shape.kind != UPW_SHAPE_NONE ? std::optional(from_def(hosted, def.shape)) : std::nullopt,
          .acceleration = frame.vector(def.acceleration),
          .attract = Attract{frame.vector(def.attract_point), frame.length(def.attract_strength)},
          .vortex = Vortex{frame.vector(def.vortex_point), axis, frame.length(def.vortex_strength)},
          .parent = parent_from(hosted, def.parent)};
}

HostBody from_def(const HostedWorld& hosted, const upw_host_body& def) {
  const HostFrame& frame = hosted.frame;
  return {.pose = frame.pose(def.pose),
          .velocity = frame.vector(def.velocity),
          .angular_velocity = frame.axial(def.angular_velocity),
          .mass = as_typed(def.mass),
          .center_of_mass = frame.vector(def.center_of_mass),
          .inertia = frame.by_axis(def.inertia, 2),
          .inertia_rotation = frame.rotation(def.inertia_rotation)};
}

}  // namespace upwell::capi
