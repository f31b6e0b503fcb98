/* Upwell's C API, for C99 and later. docs/c.md is its manual.
 *
 * Errors.   A function that can fail returns UPW_OK or the cause, and upw_last_error() has the message. A call that is
 *           refused changes nothing. A pointer may be null only where that is said. Text is UTF-8.
 * Units.    Positions, lengths and what derives from them are in the host's axes and unit (upw_axes), unless metres are
 *           named. Time is in seconds, mass in kilograms and angles in radians, but for contact_angle.
 * Handles.  A zeroed one is no handle. One whose object is gone is stale, and never stands for another.
 * Threads.  Any thread may call anything. Calls on one world take turns, and wait for a step that is under way; only
 *           the queries, upw_is_step_done and the other calls that say so do not.
 * Structs.  Take one that has a struct_size from its upw_default_ function, so that it can grow. Start a
 *           upw_limits from zeros, and a upw_shape from upw_box or the like. */
#ifndef UPWELL_UPWELL_H
#define UPWELL_UPWELL_H

#include "upwell/upwell_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*): this is C. */

/* "major.minor.patch". */
UPW_API const char* upw_version(void);
/* The message of this thread's latest error, valid until its next. */
UPW_API const char* upw_last_error(void);

/* Defaults. upw_default_inlet_def() and so on are compiled into the caller, and tell the library which size of the
 * struct it knows. Other languages call upw_init_inlet_def(&def, sizeof def). */

#define UPW_DEFAULTS(name)                                            \
  UPW_API upw_status upw_init_##name(upw_##name* value, size_t size); \
  static inline upw_##name upw_default_##name(void) {                 \
    upw_##name value;                                                 \
    upw_init_##name(&value, sizeof value);                            \
    return value;                                                     \
  }
UPW_DEFAULTS(world_def)
UPW_DEFAULTS(scene_def)
UPW_DEFAULTS(mesh_def)
UPW_DEFAULTS(liquid_def)
UPW_DEFAULTS(solid_def)
UPW_DEFAULTS(inlet_def)
UPW_DEFAULTS(drain_def)
UPW_DEFAULTS(force_field_def)
UPW_DEFAULTS(host_body)
UPW_DEFAULTS(particle_arrays)
UPW_DEFAULTS(surface_def)
UPW_DEFAULTS(surface_arrays)
UPW_DEFAULTS(vulkan_def)
#undef UPW_DEFAULTS

/* +x right, +y up and +z forward, in metres, with clockwise triangles. */
UPW_API upw_axes upw_unity_axes(void);
/* +y right, +z up and +x forward, in centimetres. */
UPW_API upw_axes upw_unreal_axes(void);

/* Shapes, unscaled and at the origin. */
UPW_API upw_shape upw_box(upw_vec3 min, upw_vec3 max);
UPW_API upw_shape upw_sphere(upw_vec3 center, float radius);
UPW_API upw_shape upw_cylinder(upw_vec3 from, upw_vec3 to, float radius);
UPW_API upw_shape upw_capsule(upw_vec3 from, upw_vec3 to, float radius);
/* Everything behind the normal. */
UPW_API upw_shape upw_plane(upw_vec3 point, upw_vec3 normal);
UPW_API upw_shape upw_mesh_shape(upw_mesh mesh);

/* Worlds. A null `def` stands for the default. */

/* Sets the density, viscosity and surface tension. */
UPW_API upw_status upw_apply_preset(upw_scene_def* scene, upw_preset preset);

/* An empty tank. */
UPW_API upw_status upw_create_world(const upw_scene_def* scene, const upw_world_def* def, upw_world* world);
/* From a scene file (docs/scenes.md), or its text. A scene is in metres, and is turned into the host's axes. */
UPW_API upw_status upw_load_world(const char* path, const upw_world_def* def, upw_world* world);
UPW_API upw_status upw_parse_world(const char* text, const upw_world_def* def, upw_world* world);
/* Ends a step that is under way after its current substep. All of the world's handles become stale. */
UPW_API upw_status upw_destroy_world(upw_world world);
/* Returns to time 0, with the items that there were at the first step, where they were defined; their
 * handles work again. Gravity and inlets are as the scene has them, and the limits stay. */
UPW_API upw_status upw_reset_world(upw_world world);

/* It does not wait for a step. */
UPW_API upw_status upw_get_info(upw_world world, upw_info* info);
/* Likely slips in the scene, a line each. The text is valid until the next such call on this world. */
UPW_API upw_status upw_get_warnings(upw_world world, const char** text);
UPW_API upw_status upw_set_gravity(upw_world world, upw_vec3 acceleration);
UPW_API upw_status upw_set_limits(upw_world world, const upw_limits* limits);

/* Checkpoints (docs/checkpoints.md). They hold the whole world, but not what is in its upw_world_def. */

/* The file gets its name only once it is whole and on the disk. */
UPW_API upw_status upw_save_checkpoint(upw_world world, const char* path);
/* Pass the bytes to upw_free when you are done with them. */
UPW_API upw_status upw_save_checkpoint_to_memory(upw_world world, void** bytes, size_t* size);
/* Null is ignored. */
UPW_API void upw_free(void* bytes);
/* A new world that goes on as the saved one would. Find its items by their names. A checkpoint that is damaged or of a
 * newer format is UPW_BAD_INPUT. */
UPW_API upw_status upw_load_checkpoint(const char* path, const upw_world_def* def, upw_world* world);
UPW_API upw_status upw_load_checkpoint_from_memory(const void* bytes, size_t size, const upw_world_def* def,
                                                   upw_world* world);

/* Steps. `stats` may be null. */

UPW_API upw_status upw_step(upw_world world, double seconds, upw_stats* stats);
/* Starts a step on other threads. Until it is ended, no other can begin, and queries read the state before it. */
UPW_API upw_status upw_begin_step(upw_world world, double seconds);
/* Also true if none was begun. */
UPW_API upw_status upw_is_step_done(upw_world world, bool* done);
/* Waits for it, and returns what it would have. If none was begun, it gives the latest stats again. */
UPW_API upw_status upw_end_step(upw_world world, upw_stats* stats);
UPW_API upw_status upw_get_stats(upw_world world, upw_stats* stats);

/* Items. What is added before the first step becomes part of the scene, unless that has a time.settle. The handle's
 * pointer may be null. */

/* The arrays are copied. Holes, overlaps and flipped faces are repaired (docs/meshes.md). */
UPW_API upw_status upw_create_mesh(upw_world world, const upw_mesh_def* def, upw_mesh* mesh);
/* Items that use it are not affected. */
UPW_API upw_status upw_destroy_mesh(upw_mesh mesh);

/* Fills what solids and liquid leave of the shape. After the first step, it appears during the next. */
UPW_API upw_status upw_add_liquid(upw_world world, const upw_liquid_def* def);
/* Drains the liquid in the shape, at the start of the next step. It counts as the first step, if there was none. */
UPW_API upw_status upw_remove_liquid(upw_world world, const upw_shape* shape);

UPW_API upw_status upw_add_solid(upw_world world, const upw_solid_def* def, upw_solid* solid);
UPW_API upw_status upw_add_inlet(upw_world world, const upw_inlet_def* def, upw_inlet* inlet);
UPW_API upw_status upw_add_drain(upw_world world, const upw_drain_def* def, upw_drain* drain);
UPW_API upw_status upw_add_force_field(upw_world world, const upw_force_field_def* def, upw_force_field* field);

UPW_API upw_status upw_find_solid(upw_world world, const char* name, upw_solid* solid);
UPW_API upw_status upw_find_inlet(upw_world world, const char* name, upw_inlet* inlet);
UPW_API upw_status upw_find_drain(upw_world world, const char* name, upw_drain* drain);
UPW_API upw_status upw_find_force_field(upw_world world, const char* name, upw_force_field* field);

/* A solid takes with it all that it carries, and its springs. */
UPW_API upw_status upw_remove_solid(upw_solid solid);
UPW_API upw_status upw_remove_inlet(upw_inlet inlet);
UPW_API upw_status upw_remove_drain(upw_drain drain);
UPW_API upw_status upw_remove_force_field(upw_force_field field);

/* The item travels there evenly during the next step, and a solid pushes the liquid aside. The pose replaces that of
 * its shape, or an inlet's position, and so is in its parent's coordinates. A free body is refused. */
UPW_API upw_status upw_set_solid_pose(upw_solid solid, const upw_pose* pose);
UPW_API upw_status upw_set_inlet_pose(upw_inlet inlet, const upw_pose* pose);
UPW_API upw_status upw_set_drain_pose(upw_drain drain, const upw_pose* pose);
UPW_API upw_status upw_set_force_field_pose(upw_force_field field, const upw_pose* pose);

/* The item is there at once and at rest, and has touched nothing on the way. A free body may be teleported, unless it
 * has a hinge. */
UPW_API upw_status upw_teleport_solid(upw_solid solid, const upw_pose* pose);
UPW_API upw_status upw_teleport_inlet(upw_inlet inlet, const upw_pose* pose);
UPW_API upw_status upw_teleport_drain(upw_drain drain, const upw_pose* pose);
UPW_API upw_status upw_teleport_force_field(upw_force_field field, const upw_pose* pose);

/* From now on, whatever its start and stop are. */
UPW_API upw_status upw_switch_inlet(upw_inlet inlet, bool open);

/* Makes a solid without a parent a body of the host's physics, until upw_set_solid_pose. Call it before each step, with
 * the body as it is before the last step's impulse is applied; until the next call, that state holds. */
UPW_API upw_status upw_set_body(upw_solid solid, const upw_host_body* body);
/* Where it is, and the impulse of the last step. */
UPW_API upw_status upw_get_solid_state(upw_solid solid, upw_solid_state* state);

/* Queries. They read the last step that was ended, also while the next runs. Only a world's very first waits for
 * another thread's upw_step. */

/* The depth of liquid on the vertical line through each point, as a wave gauge reads it. */
UPW_API upw_status upw_query_heights(upw_world world, const upw_vec3* points, size_t count, float* heights);
/* How far up the topmost surface on that line is, from the host's origin, or -INFINITY if it is dry. */
UPW_API upw_status upw_query_levels(upw_world world, const upw_vec3* points, size_t count, float* levels);
/* These two are zero outside the liquid. Pressure is in Pa above the air's. */
UPW_API upw_status upw_query_velocities(upw_world world, const upw_vec3* points, size_t count, upw_vec3* velocities);
UPW_API upw_status upw_query_pressures(upw_world world, const upw_vec3* points, size_t count, float* pressures);
/* Where each ray first is in liquid. Solids do not stop it. */
UPW_API upw_status upw_query_rays(upw_world world, const upw_ray* rays, size_t count, upw_ray_hit* hits);

/* Searches among the particles, through a sphere tree. Like upw_copy_particles, they wait for a step that is running.
 */

/* The nearest comes first. `count` gets their number; if that is more than `capacity`, the array is filled and the
 * status is UPW_TOO_SMALL. */
UPW_API upw_status upw_find_particles_within(upw_world world, upw_vec3 center, float radius, upw_particle_hit* hits,
                                             size_t capacity, size_t* count);
UPW_API upw_status upw_find_nearest_particles(upw_world world, const upw_vec3* points, size_t count,
                                              upw_particle_hit* hits);
/* Each particle counts as a ball. A radius of 0 takes 0.4 cells, so that no ray slips through liquid at rest. */
UPW_API upw_status upw_find_first_particles_along(upw_world world, const upw_ray* rays, size_t count, float radius,
                                                  upw_particle_hit* hits);

/* Drawing. */

/* `count` may be null. It is also set with UPW_TOO_SMALL, and nothing is copied then. */
UPW_API upw_status upw_copy_particles(upw_world world, const upw_particle_arrays* arrays, size_t* count);
/* The same for spray, foam and bubbles, the oldest first. `kinds` may be null, or have room for `arrays->capacity`. */
UPW_API upw_status upw_copy_whitewater(upw_world world, const upw_particle_arrays* arrays, upw_whitewater_kind* kinds,
                                       size_t* count);
/* Meshes the liquid, and keeps that mesh for upw_copy_surface. A null `def` stands for the scene's options. */
UPW_API upw_status upw_build_surface(upw_world world, const upw_surface_def* def, size_t* vertices, size_t* triangles);
/* It does not wait for a step. */
UPW_API upw_status upw_copy_surface(upw_world world, const upw_surface_arrays* arrays);

/* With the Vulkan back end: the particles or the surface, without leaving the device. The buffers are complete on
 * return, and stay as they are until the same function has been called `upw_vulkan_def.frames_in_flight` more times. */
UPW_API upw_status upw_get_particle_buffers(upw_world world, upw_device_buffers* buffers);
UPW_API upw_status upw_get_surface_buffers(upw_world world, const upw_surface_def* def, upw_device_buffers* buffers);

/* NOLINTEND(modernize-*) */

#ifdef __cplusplus
}
#endif
#endif
