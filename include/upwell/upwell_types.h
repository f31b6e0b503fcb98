/* The types of <upwell/upwell.h>. Fields that a scene file also has mean the same here (docs/scenes.md). */
#ifndef UPWELL_UPWELL_TYPES_H
#define UPWELL_UPWELL_TYPES_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define UPW_API __attribute__((visibility("default")))
#elif defined(UPW_BUILDING)
#define UPW_API __declspec(dllexport)
#else
#define UPW_API __declspec(dllimport)
#endif

typedef int32_t upw_status;
enum {
  UPW_OK = 0,
  /* A scene, a mesh or an argument cannot be used: a null pointer or a NaN, for example. */
  UPW_BAD_INPUT = 1,
  UPW_STALE_HANDLE = 2,
  /* No item has that name. */
  UPW_NOT_FOUND = 3,
  /* The host's arrays have too little room. */
  UPW_TOO_SMALL = 4,
  /* The state is no longer finite, or the device is lost or full. Reset the world, or make a new one. */
  UPW_SIMULATION_FAILED = 5,
  UPW_OUT_OF_MEMORY = 6,
  /* This build of the library has no scene files or checkpoints. */
  UPW_UNSUPPORTED = 7,
  UPW_INTERNAL_ERROR = 8,
  /* The liquid would pass max_particles. */
  UPW_LIMIT_REACHED = 9,
  /* A file cannot be written, as on a full disk. */
  UPW_CANNOT_WRITE = 10
};

/* clang-format off */
typedef struct upw_world { uint64_t id; } upw_world;
typedef struct upw_mesh { uint64_t id; } upw_mesh;
typedef struct upw_solid { uint64_t id; } upw_solid;
typedef struct upw_inlet { uint64_t id; } upw_inlet;
typedef struct upw_drain { uint64_t id; } upw_drain;
typedef struct upw_force_field { uint64_t id; } upw_force_field;

typedef struct upw_vec3 { float x, y, z; } upw_vec3;
/* It is normalised when used. */
typedef struct upw_quat { float x, y, z, w; } upw_quat;
typedef struct upw_pose { upw_vec3 position; upw_quat rotation; } upw_pose;
/* clang-format on */

/* Worlds */

typedef int32_t upw_direction;
enum { UPW_PLUS_X = 1, UPW_PLUS_Y = 2, UPW_PLUS_Z = 3, UPW_MINUS_X = -1, UPW_MINUS_Y = -2, UPW_MINUS_Z = -3 };

/* The host's coordinates. The three directions also say which hand they have; with all three 0, they are the scene's
 * own. A scene with y up has +x right and -z forward, and one with z up has +x right and +y forward. */
typedef struct upw_axes {
  upw_direction right, up, forward;
  float units_per_meter;
  /* Of the surface's triangles, as seen from outside. */
  bool clockwise;
} upw_axes;

/* 0 is no limit. Time that a step does not simulate is dropped and reported, and never made up for. */
typedef struct upw_limits {
  /* In one step. Results stay repeatable. */
  int32_t max_substeps;
  /* Wall time for one step, which takes at least one substep. Results then depend on the machine. */
  float budget_seconds;
  /* Inlets pause there, and liquid that would pass it is refused. */
  uint64_t max_particles;
  /* Must be 0. */
  uint64_t reserved[4];
} upw_limits;

typedef int32_t upw_backend;
/* Automatic is a hardware GPU if there is one, and otherwise the CPU. */
enum { UPW_BACKEND_AUTOMATIC = 0, UPW_BACKEND_CPU = 1, UPW_BACKEND_VULKAN = 2 };

/* The host's device, which must outlive the world. It needs Vulkan 1.2, with bufferDeviceAddress and scalarBlockLayout
 * enabled. */
typedef struct upw_vulkan_def {
  uint32_t struct_size;
  /* Of `queue`. It must compute, and be the family that draws from Upwell's buffers. */
  uint32_t queue_family;
  /* VkInstance, VkPhysicalDevice, VkDevice and VkQueue. */
  void *instance, *physical_device, *device, *queue;
  /* Whether shaderFloat64 is enabled. */
  bool has_doubles;
  /* See upw_get_particle_buffers. From 1 to 16, and 3 by default. */
  uint32_t frames_in_flight;
  /* If the host also uses the queue while Upwell does, these are called around each submission, from any thread. */
  void (*lock_queue)(void* context);
  void (*unlock_queue)(void* context);
  void* context;
} upw_vulkan_def;

/* How a world is run. */
typedef struct upw_world_def {
  uint32_t struct_size;
  upw_backend backend;
  /* 0 takes every core. Results do not depend on it. */
  int32_t threads;
  /* A Vulkan device's number in `upwell devices`, or -1 for the best. */
  int32_t device;
  upw_limits limits;
  upw_axes axes;
  const upw_vulkan_def* vulkan;
  /* For compiled pipelines. Null is the user's cache folder, and "" keeps none. */
  const char* cache_folder;
  /* For a scene file or its text: each is "KEY=VALUE", as for the command line's --set. */
  const char* const* overrides;
  size_t override_count;
} upw_world_def;

typedef int32_t upw_method;
enum { UPW_METHOD_APIC = 0, UPW_METHOD_FLIP = 1, UPW_METHOD_SPH = 2 };

/* As solver.search. */
typedef int32_t upw_search;
enum { UPW_SEARCH_GRID = 0, UPW_SEARCH_TREE = 1 };

/* As solver.adaptive. With the last two, there are particles only near the surface and solids. */
typedef int32_t upw_adaptive;
enum { UPW_ADAPTIVE_OFF = 0, UPW_ADAPTIVE_INVENTORY = 1, UPW_ADAPTIVE_BAND = 2, UPW_ADAPTIVE_FULL = 3 };

enum { UPW_OPEN_MIN_X = 1, UPW_OPEN_MAX_X = 2, UPW_OPEN_MIN_Y = 4, UPW_OPEN_MAX_Y = 8 };
enum { UPW_OPEN_MIN_Z = 16, UPW_OPEN_MAX_Z = 32 };

/* By default walls slip unless the liquid is thick, and solids do as the walls do. */
typedef int32_t upw_slip;
enum { UPW_SLIP_NO = 0, UPW_SLIP_YES = 1, UPW_SLIP_DEFAULT = 2 };

typedef int32_t upw_preset;
enum { UPW_PRESET_WATER = 0, UPW_PRESET_SEA_WATER = 1, UPW_PRESET_OIL = 2, UPW_PRESET_MILK = 3 };
enum { UPW_PRESET_HONEY = 4, UPW_PRESET_MOLTEN_CHOCOLATE = 5, UPW_PRESET_MERCURY = 6 };

/* A tank and its liquid's material. Only `size` must be given. */
typedef struct upw_scene_def {
  uint32_t struct_size;
  upw_vec3 size;
  /* The lowest corner. */
  upw_vec3 origin;
  /* The side of a cell. If it is 0, there are `resolution` along the longest side, 64 by default. */
  float cell;
  int32_t resolution;
  /* Times 9.81 m/s^2, against up. */
  float gravity_scale;
  /* UPW_OPEN_ flags: the sides without a wall. */
  uint32_t open_sides;
  upw_slip slip;
  upw_method method;
  /* kg/m^3, Pa s and N/m. upw_apply_preset sets all three. */
  float density, viscosity, surface_tension;
  /* 0 takes the method's default, as it does for max_iterations. */
  float cfl;
  /* If it is not 0, a fixed substep in place of `cfl`. */
  float step;
  float tolerance;
  int32_t max_iterations;
  upw_adaptive adaptive;
  /* For SPH, which refuses a change to `tolerance` or `adaptive`. */
  float density_error;
  upw_search search;
  /* The amount of spray, foam and bubbles: 0 for none, and 1 for the usual. Beyond the most, the oldest are dropped. */
  float whitewater_amount;
  int32_t whitewater_max_particles;
} upw_scene_def;

typedef struct upw_info {
  upw_vec3 origin, size;
  float cell;
  /* What it runs on. The name is valid as long as the world. */
  upw_backend backend;
  const char* device;
  /* The scene's frame and duration. */
  double frame_seconds, duration;
  uint64_t reserved[8];
} upw_info;

/* The state after a step, what the step cost, and where it fell short. Volumes are in m^3. */
typedef struct upw_stats {
  double time;
  /* What upw_limits cut from this step, and from its inlets. */
  double dropped_seconds, withheld;
  /* `volume` is what there was at time 0, plus `emitted`, less `drained`. */
  double volume, emitted, drained;
  /* J. */
  double kinetic_energy;
  /* In the host's unit. */
  double max_speed;
  /* The most that a solve left in a cell, 1/s. */
  double max_divergence;
  /* The fullest cell; 1 is rest. */
  double peak_density;
  /* Wall time. */
  double step_seconds;
  uint64_t particles;
  int32_t substeps, pressure_iterations;
  /* Solves of pressure or viscosity that stopped short of the tolerance. */
  int32_t capped_solves;
  /* With `adaptive`: what the inventory holds, and its fullest cell; 1 is full. */
  double inventory_volume, inventory_peak_fill;
  /* With SPH: the particles' mean compression, as a share of the rest density. */
  double density_error;
  int32_t viscosity_iterations;
  /* The particles of whitewater, and those that whitewater_max_particles has cut short since the start. */
  uint64_t whitewater_particles, whitewater_dropped;
  /* The room that solids and inlets have taken from liquid with no way out, since the start. */
  double squeezed;
  uint64_t reserved[5];
} upw_stats;

/* Items. A name may be null. With a parent, coordinates are that solid's, and the item moves along. */

typedef int32_t upw_shape_kind;
enum { UPW_SHAPE_NONE = 0, UPW_SHAPE_BOX = 1, UPW_SHAPE_SPHERE = 2, UPW_SHAPE_CYLINDER = 3, UPW_SHAPE_CAPSULE = 4 };
enum { UPW_SHAPE_PLANE = 5, UPW_SHAPE_MESH = 6 };

/* From upw_box and so on. It is scaled, then rotated, then moved, about the origin of its own coordinates. */
typedef struct upw_shape {
  upw_shape_kind kind;
  /* The points that upw_box and so on take, in their order. */
  upw_vec3 a, b;
  float radius;
  upw_mesh mesh;
  upw_vec3 scale;
  upw_pose pose;
  /* Everything outside it, which makes a solid a container. */
  bool inverted;
  /* Must be 0. */
  uint64_t reserved[4];
} upw_shape;

/* Here and below, a stride is the bytes from one element to the next, and 0 stands for packed ones. */
typedef struct upw_mesh_def {
  uint32_t struct_size;
  /* 2 or 4 bytes; 4 by default. */
  uint32_t index_size;
  /* Three floats each. */
  const void* positions;
  size_t position_stride, vertex_count;
  /* Three for each triangle. */
  const void* indices;
  size_t triangle_count;
} upw_mesh_def;

typedef struct upw_liquid_def {
  uint32_t struct_size;
  upw_shape shape;
  upw_vec3 velocity, angular_velocity;
  /* If it is not null, only what can be reached from there: it fills a bottle and not its outside. */
  const upw_vec3* connected_to;
  upw_solid parent;
} upw_liquid_def;

typedef struct upw_solid_def {
  uint32_t struct_size;
  upw_shape shape;
  const char* name;
  upw_solid parent;
  /* Only the surface is solid, as for a bowl that is modelled as one sheet. */
  bool shell;
  upw_slip slip;
  /* Either makes it a free body, which Upwell moves: kg/m^3, or kg. Leave both 0 for a body of the host's. */
  float density, mass;
  /* Degrees, through the liquid; 90 by default. */
  float contact_angle;
} upw_solid_def;

/* A nozzle that faces along its velocity, and delivers its area times its speed. */
typedef struct upw_inlet_def {
  uint32_t struct_size;
  upw_vec3 position, velocity;
  /* Give a radius, or a width and a height. */
  float radius, width, height;
  /* In the world's time. A stop of 0 is never. */
  float start, stop;
  const char* name;
  upw_solid parent;
} upw_inlet_def;

typedef struct upw_drain_def {
  uint32_t struct_size;
  upw_shape shape;
  const char* name;
  upw_solid parent;
} upw_drain_def;

/* Three accelerations that add up. They act on liquid and on Upwell's own free bodies. */
typedef struct upw_force_field_def {
  uint32_t struct_size;
  /* With UPW_SHAPE_NONE, the default, it acts everywhere. */
  upw_shape shape;
  upw_vec3 acceleration;
  upw_vec3 attract_point;
  float attract_strength;
  /* It pushes along the cross product of the axis and the way from the point. The axis is up if it is zero. */
  upw_vec3 vortex_point, vortex_axis;
  float vortex_strength;
  const char* name;
  upw_solid parent;
} upw_force_field_def;

/* A rigid body, as the host's physics has it. */
typedef struct upw_host_body {
  uint32_t struct_size;
  upw_pose pose;
  /* Of its centre of mass, along the world's axes. */
  upw_vec3 velocity, angular_velocity;
  float mass;
  /* In the solid's own coordinates, unscaled: the centre of mass, the principal moments about it, and the rotation of
   * their axes. A moment of 0 keeps it from turning about that axis. */
  upw_vec3 center_of_mass, inertia;
  upw_quat inertia_rotation;
} upw_host_body;

/* All of it along the world's axes. */
typedef struct upw_solid_state {
  upw_pose pose;
  /* Of its position. */
  upw_vec3 velocity, angular_velocity;
  /* What the liquid gave to it and its children in the last step, buoyancy included. The second is about its position
   * or, for a body of the host's, its centre of mass. */
  upw_vec3 impulse, angular_impulse;
  float reserved[13];
} upw_solid_state;

/* Queries */

typedef struct upw_ray {
  upw_vec3 origin;
  /* Of any length but 0. */
  upw_vec3 direction;
  /* It may be INFINITY. */
  float max_distance;
} upw_ray;

/* A ray that starts in liquid hits at distance 0, with a normal against its direction. */
typedef struct upw_ray_hit {
  upw_vec3 position, normal;
  float distance;
  bool hit;
} upw_ray_hit;

typedef struct upw_particle_hit {
  upw_vec3 position, velocity;
  /* From the point to its centre, or along the ray to its ball. */
  float distance;
  uint32_t id;
  bool hit;
} upw_particle_hit;

/* Drawing. Any array may be null, and none need be aligned. */

typedef struct upw_particle_arrays {
  uint32_t struct_size;
  /* By rising id, which takes longer. Otherwise the order changes from step to step. */
  bool by_id;
  /* The particles that each array has room for. */
  size_t capacity;
  /* Three floats each, and a uint32_t that stays with its particle. */
  void *positions, *velocities, *ids;
  size_t position_stride, velocity_stride, id_stride;
} upw_particle_arrays;

typedef int32_t upw_whitewater_kind;
enum { UPW_WHITEWATER_SPRAY = 0, UPW_WHITEWATER_FOAM = 1, UPW_WHITEWATER_BUBBLE = 2 };

typedef struct upw_surface_def {
  uint32_t struct_size;
  float detail, smoothing, overlap;
} upw_surface_def;

typedef struct upw_surface_arrays {
  uint32_t struct_size;
  size_t vertex_capacity, triangle_capacity;
  /* Three floats each, and three uint32_t. */
  void *positions, *normals, *velocities, *triangles;
  size_t position_stride, normal_stride, velocity_stride, triangle_stride;
} upw_surface_arrays;

/* Packed, from offset 0. It can serve as a vertex, index or storage buffer, and as a copy's source. */
typedef struct upw_device_buffer {
  /* VkBuffer and VkDeviceAddress, or 0. */
  uint64_t buffer, address;
} upw_device_buffer;

/* In the scene's coordinates, with triangles counter-clockwise. Particles have no normals and no triangles, and a
 * surface has no ids. A place that holds no particle has a position of NaN. */
typedef struct upw_device_buffers {
  upw_device_buffer positions, normals, velocities, ids, triangles;
  uint32_t vertex_count, triangle_count;
  /* To the host's coordinates: a 4 x 4 matrix, by columns. */
  float to_host[16];
  uint64_t reserved[8];
} upw_device_buffers;

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
