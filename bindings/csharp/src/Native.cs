using System;
using System.Runtime.InteropServices;

namespace Upwell {

// The functions of upwell.h. A 64-bit process has one calling convention, so none is named.
static partial class Native {
  const string Library = "upwell";

  public static void Check(Status status) {
    if (status != Status.Ok) throw new UpwellException(status, Marshal.PtrToStringUTF8(upw_last_error()));
  }

  public static T NotNull<T>(T argument, string name) where T : class {
    if (argument == null) throw new ArgumentNullException(name);
    return argument;
  }

  public static IntPtr SizeOf<T>(T value) where T : struct => (IntPtr)Marshal.SizeOf<T>();

  [DllImport(Library)] public static extern IntPtr upw_version();
  [DllImport(Library)] public static extern IntPtr upw_last_error();

  [DllImport(Library)] public static extern Status upw_init_world_def(ref WorldDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_scene_def(ref SceneDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_apply_preset(ref SceneDef def, Preset preset);
  [DllImport(Library)] public static extern Status upw_init_vulkan_def(ref VulkanDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_mesh_def(ref MeshDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_liquid_def(ref LiquidDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_solid_def(ref SolidDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_inlet_def(ref InletDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_drain_def(ref DrainDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_force_field_def(ref ForceFieldDef def, IntPtr size);
  [DllImport(Library)] public static extern Status upw_init_surface_def(ref SurfaceDef def, IntPtr size);

  [DllImport(Library)] public static extern Axes upw_unity_axes();
  [DllImport(Library)] public static extern Axes upw_unreal_axes();
  [DllImport(Library)] public static extern Shape upw_box(Vec3 min, Vec3 max);
  [DllImport(Library)] public static extern Shape upw_sphere(Vec3 center, float radius);
  [DllImport(Library)] public static extern Shape upw_cylinder(Vec3 from, Vec3 to, float radius);
  [DllImport(Library)] public static extern Shape upw_capsule(Vec3 from, Vec3 to, float radius);
  [DllImport(Library)] public static extern Shape upw_plane(Vec3 point, Vec3 normal);
  [DllImport(Library)] public static extern Shape upw_mesh_shape(ulong mesh);

  [DllImport(Library)] public static extern Status upw_create_world(IntPtr scene, ref WorldDef def, out ulong world);
  [DllImport(Library)] public static extern Status upw_load_world(IntPtr path, ref WorldDef def, out ulong world);
  [DllImport(Library)] public static extern Status upw_parse_world(IntPtr text, ref WorldDef def, out ulong world);
  [DllImport(Library)] public static extern Status upw_destroy_world(ulong world);
  [DllImport(Library)] public static extern Status upw_reset_world(ulong world);
  [DllImport(Library)] public static extern Status upw_save_checkpoint(ulong world, IntPtr path);
  [DllImport(Library)]
  public static extern Status upw_save_checkpoint_to_memory(ulong world, out IntPtr bytes, out UIntPtr size);
  [DllImport(Library)] public static extern void upw_free(IntPtr bytes);
  [DllImport(Library)] public static extern Status upw_load_checkpoint(IntPtr path, ref WorldDef def, out ulong world);
  [DllImport(Library)]
  public static extern Status upw_load_checkpoint_from_memory(IntPtr bytes, UIntPtr size, ref WorldDef def,
                                                              out ulong world);
  [DllImport(Library)] public static extern Status upw_get_info(ulong world, ref Info info);
  [DllImport(Library)] public static extern Status upw_get_warnings(ulong world, out IntPtr text);
  [DllImport(Library)] public static extern Status upw_set_gravity(ulong world, Vec3 acceleration);
  [DllImport(Library)] public static extern Status upw_set_limits(ulong world, ref Limits limits);

  [DllImport(Library)] public static extern Status upw_step(ulong world, double seconds, ref Stats stats);
  [DllImport(Library)] public static extern Status upw_begin_step(ulong world, double seconds);
  [DllImport(Library)] public static extern Status upw_is_step_done(ulong world, out byte done);
  [DllImport(Library)] public static extern Status upw_end_step(ulong world, ref Stats stats);
  [DllImport(Library)] public static extern Status upw_get_stats(ulong world, ref Stats stats);

  [DllImport(Library)] public static extern Status upw_create_mesh(ulong world, ref MeshDef def, out ulong mesh);
  [DllImport(Library)] public static extern Status upw_destroy_mesh(ulong mesh);
  [DllImport(Library)] public static extern Status upw_add_liquid(ulong world, IntPtr def);
  [DllImport(Library)] public static extern Status upw_remove_liquid(ulong world, ref Shape shape);

  [DllImport(Library)] public static extern Status upw_add_solid(ulong world, IntPtr def, out ulong item);
  [DllImport(Library)] public static extern Status upw_add_inlet(ulong world, IntPtr def, out ulong item);
  [DllImport(Library)] public static extern Status upw_add_drain(ulong world, IntPtr def, out ulong item);
  [DllImport(Library)] public static extern Status upw_add_force_field(ulong world, IntPtr def, out ulong item);
  [DllImport(Library)] public static extern Status upw_find_solid(ulong world, IntPtr name, out ulong item);
  [DllImport(Library)] public static extern Status upw_find_inlet(ulong world, IntPtr name, out ulong item);
  [DllImport(Library)] public static extern Status upw_find_drain(ulong world, IntPtr name, out ulong item);
  [DllImport(Library)] public static extern Status upw_find_force_field(ulong world, IntPtr name, out ulong item);
  [DllImport(Library)] public static extern Status upw_remove_solid(ulong item);
  [DllImport(Library)] public static extern Status upw_remove_inlet(ulong item);
  [DllImport(Library)] public static extern Status upw_remove_drain(ulong item);
  [DllImport(Library)] public static extern Status upw_remove_force_field(ulong item);

  [DllImport(Library)] public static extern Status upw_set_solid_pose(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_set_inlet_pose(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_set_drain_pose(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_set_force_field_pose(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_teleport_solid(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_teleport_inlet(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_teleport_drain(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_teleport_force_field(ulong item, ref RigidPose pose);
  [DllImport(Library)] public static extern Status upw_switch_inlet(ulong inlet, byte open);
  [DllImport(Library)] public static extern Status upw_set_body(ulong solid, ref HostBody body);
  [DllImport(Library)] public static extern Status upw_get_solid_state(ulong solid, ref SolidState state);

  [DllImport(Library)]
  public static extern Status upw_query_heights(ulong world, ref Vec3 points, IntPtr count, ref float heights);
  [DllImport(Library)]
  public static extern Status upw_query_levels(ulong world, ref Vec3 points, IntPtr count, ref float levels);
  [DllImport(Library)]
  public static extern Status upw_query_velocities(ulong world, ref Vec3 points, IntPtr count, ref Vec3 velocities);
  [DllImport(Library)]
  public static extern Status upw_query_pressures(ulong world, ref Vec3 points, IntPtr count, ref float pressures);
  [DllImport(Library)]
  public static extern Status upw_query_rays(ulong world, ref RayQuery rays, IntPtr count, ref RayHit hits);
  [DllImport(Library)]
  public static extern Status upw_find_particles_within(ulong world, Vec3 center, float radius,
                                                        [Out] ParticleHit[] hits, IntPtr capacity, out IntPtr count);
  [DllImport(Library)]
  public static extern Status upw_find_nearest_particles(ulong world, ref Vec3 points, IntPtr count,
                                                         ref ParticleHit hits);
  [DllImport(Library)]
  public static extern Status upw_find_first_particles_along(ulong world, ref RayQuery rays, IntPtr count, float radius,
                                                       ref ParticleHit hits);

  [DllImport(Library)]
  public static extern Status upw_copy_particles(ulong world, ref ParticleArrays arrays, out IntPtr count);
  [DllImport(Library)]
  public static extern Status upw_copy_whitewater(ulong world, ref ParticleArrays arrays, [Out] WhitewaterKind[] kinds,
                                                  out IntPtr count);
  [DllImport(Library)]
  public static extern Status upw_build_surface(ulong world, IntPtr def, out IntPtr vertices, out IntPtr triangles);
  [DllImport(Library)]
  public static extern Status upw_build_surface(ulong world, ref SurfaceDef def, out IntPtr vertices,
                                         out IntPtr triangles);
  [DllImport(Library)] public static extern Status upw_copy_surface(ulong world, ref SurfaceArrays arrays);
  [DllImport(Library)] public static extern Status upw_get_particle_buffers(ulong world, ref DeviceBuffers buffers);
  [DllImport(Library)]
  public static extern Status upw_get_surface_buffers(ulong world, IntPtr def, ref DeviceBuffers buffers);
  [DllImport(Library)]
  public static extern Status upw_get_surface_buffers(ulong world, ref SurfaceDef def, ref DeviceBuffers buffers);
}

}
