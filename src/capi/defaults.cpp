// The C API's plain values: default definitions, axes and shapes.
#include "capi/guard.hpp"
#include "upwell/scene.hpp"

namespace {

using namespace upwell;

constexpr upw_quat no_turn{0, 0, 0, 1};

constexpr upw_shape shape_with(upw_shape_kind kind, upw_vec3 a = {}, upw_vec3 b = {}, float radius = 0) {
  return {.kind = kind, .a = a, .b = b, .radius = radius, .scale = {1, 1, 1}, .pose = {.rotation = no_turn}};
}

constexpr upw_shape no_shape = shape_with(UPW_SHAPE_NONE);

template <class Def>
upw_status init_def(Def* def, std::size_t size, Def value) {
  return capi::guarded([&] {
    capi::require_size(size, sizeof(Def), "size");
    value.struct_size = sizeof(Def);
    capi::required(def, "value") = value;
  });
}

}  // namespace

upw_status upw_init_world_def(upw_world_def* value, size_t size) {
  return init_def(value, size, {.device = -1, .axes = {.units_per_meter = 1}});
}

upw_status upw_init_scene_def(upw_scene_def* value, size_t size) {
  return init_def(value, size,
                  {.resolution = 64,
                   .gravity_scale = 1,
                   .slip = UPW_SLIP_DEFAULT,
                   .density = static_cast<float>(Material().density),
                   .tolerance = static_cast<float>(SolverOptions().tolerance),
                   .density_error = static_cast<float>(SolverOptions().density_error),
                   .whitewater_max_particles = WhitewaterOptions().max_particles});
}

upw_status upw_apply_preset(upw_scene_def* scene, upw_preset preset) {
  return capi::guarded([&] {
    capi::required_def(scene, "scene");
    const Material material =
        material_of(static_cast<Preset>(capi::checked_choice(preset, UPW_PRESET_MERCURY + 1, "preset")));
    scene->density = static_cast<float>(material.density);
    scene->viscosity = static_cast<float>(material.viscosity);
    scene->surface_tension = static_cast<float>(material.surface_tension);
  });
}

upw_status upw_init_mesh_def(upw_mesh_def* value, size_t size) { return init_def(value, size, {.index_size = 4}); }
upw_status upw_init_liquid_def(upw_liquid_def* value, size_t size) {
  return init_def(value, size, {.shape = no_shape});
}
upw_status upw_init_solid_def(upw_solid_def* value, size_t size) {
  return init_def(value, size, {.shape = no_shape, .slip = UPW_SLIP_DEFAULT, .contact_angle = 90});
}
upw_status upw_init_inlet_def(upw_inlet_def* value, size_t size) { return init_def(value, size, {}); }
upw_status upw_init_drain_def(upw_drain_def* value, size_t size) { return init_def(value, size, {.shape = no_shape}); }
upw_status upw_init_force_field_def(upw_force_field_def* value, size_t size) {
  return init_def(value, size, {.shape = no_shape});
}
upw_status upw_init_host_body(upw_host_body* value, size_t size) {
  return init_def(value, size, {.pose = {.rotation = no_turn}, .inertia_rotation = no_turn});
}
upw_status upw_init_particle_arrays(upw_particle_arrays* value, size_t size) { return init_def(value, size, {}); }
upw_status upw_init_surface_def(upw_surface_def* value, size_t size) {
  const SurfaceOptions usual;
  return init_def(value, size,
                  {.detail = static_cast<float>(usual.detail), .smoothing = static_cast<float>(usual.smoothing)});
}
upw_status upw_init_surface_arrays(upw_surface_arrays* value, size_t size) { return init_def(value, size, {}); }
upw_status upw_init_vulkan_def(upw_vulkan_def* value, size_t size) {
  return init_def(value, size, {.frames_in_flight = 3});
}

upw_axes upw_unity_axes() { return {UPW_PLUS_X, UPW_PLUS_Y, UPW_PLUS_Z, 1, true}; }
upw_axes upw_unreal_axes() { return {UPW_PLUS_Y, UPW_PLUS_Z, UPW_PLUS_X, 100, false}; }

upw_shape upw_box(upw_vec3 min, upw_vec3 max) { return shape_with(UPW_SHAPE_BOX, min, max); }
upw_shape upw_sphere(upw_vec3 center, float radius) { return shape_with(UPW_SHAPE_SPHERE, center, {}, radius); }
upw_shape upw_cylinder(upw_vec3 from, upw_vec3 to, float radius) {
  return shape_with(UPW_SHAPE_CYLINDER, from, to, radius);
}
upw_shape upw_capsule(upw_vec3 from, upw_vec3 to, float radius) {
  return shape_with(UPW_SHAPE_CAPSULE, from, to, radius);
}
upw_shape upw_plane(upw_vec3 point, upw_vec3 normal) { return shape_with(UPW_SHAPE_PLANE, point, normal); }

upw_shape upw_mesh_shape(upw_mesh mesh) {
  upw_shape shape = shape_with(UPW_SHAPE_MESH);
  shape.mesh = mesh;
  return shape;
}
