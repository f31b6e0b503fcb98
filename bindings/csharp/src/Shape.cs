using System;
using System.Runtime.InteropServices;

namespace Upwell {

public enum ShapeKind { None, Box, Sphere, Cylinder, Capsule, Plane, Mesh }

/// <summary>It is scaled, then rotated, then moved, about the origin of its own coordinates.</summary>
[StructLayout(LayoutKind.Sequential, Size = 120)]
public struct Shape {
  readonly ShapeKind kind;
  readonly Vec3 a, b;
  readonly float radius;
  readonly ulong mesh;
  Vec3 scale;
  RigidPose pose;
  byte inverted;

  public ShapeKind Kind => kind;

  public static Shape Box(Vec3 min, Vec3 max) => Native.upw_box(min, max);
  public static Shape Sphere(Vec3 center, float radius) => Native.upw_sphere(center, radius);
  public static Shape Cylinder(Vec3 from, Vec3 to, float radius) => Native.upw_cylinder(from, to, radius);
  public static Shape Capsule(Vec3 from, Vec3 to, float radius) => Native.upw_capsule(from, to, radius);
  /// <summary>Everything behind the normal.</summary>
  public static Shape Plane(Vec3 point, Vec3 normal) => Native.upw_plane(point, normal);
  public static Shape Mesh(TriangleMesh mesh) => Native.upw_mesh_shape(Native.NotNull(mesh, nameof(mesh)).Id);

  public Shape WithScale(float factor) => WithScale(new Vec3(factor, factor, factor));

  public Shape WithScale(Vec3 factors) {
    Shape shape = this;
    shape.scale = factors;
    return shape;
  }

  public Shape WithPosition(Vec3 position) => WithPose(new RigidPose(position, pose.Rotation));
  public Shape WithRotation(Quat rotation) => WithPose(new RigidPose(pose.Position, rotation));

  public Shape WithPose(RigidPose placed) {
    Shape shape = this;
    shape.pose = placed;
    return shape;
  }

  /// <summary>Everything outside it, which makes a solid a container.</summary>
  public Shape Inverted() {
    Shape shape = this;
    shape.inverted ^= 1;
    return shape;
  }
}

/// <summary>A world's copy of a mesh. It goes with the world, and items that use it outlive it.</summary>
public sealed class TriangleMesh : IDisposable {
  readonly World world;
  internal readonly ulong Id;

  internal TriangleMesh(World world, ulong id) {
    this.world = world;
    Id = id;
  }

  public void Dispose() {
    Status status = Native.upw_destroy_mesh(Id);
    if (status != Status.StaleHandle) world.Check(status);
  }
}

}
