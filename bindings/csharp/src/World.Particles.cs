using System;
using System.Runtime.InteropServices;

namespace Upwell {

[StructLayout(LayoutKind.Sequential)]
public struct ParticleHit {
  public readonly Vec3 Position, Velocity;
  /// <summary>From the point to its centre, or along the ray to its ball.</summary>
  public readonly float Distance;
  public readonly uint Id;
  readonly byte hit;

  public bool Hit => hit != 0;
}

// These search the particles through a sphere tree. Unlike the other queries, they wait for a step that is running.
public sealed partial class World {
  /// <summary>Fills in the nearest, as many as there is room for, and returns how many there are in all.</summary>
  public int FindParticlesWithin(Vec3 center, float radius, ParticleHit[] hits) {
    var room = (IntPtr)Native.NotNull(hits, nameof(hits)).Length;
    IntPtr count;
    Status status = Native.upw_find_particles_within(Id, center, radius, hits, room, out count);
    if (status != Status.TooSmall) Check(status);
    return (int)count;
  }

  public ParticleHit FindNearestParticle(Vec3 point) {
    var hit = new ParticleHit();
    Check(Native.upw_find_nearest_particles(Id, ref point, (IntPtr)1, ref hit));
    return hit;
  }

  /// <summary>Each particle counts as a ball of that radius. 0 takes 0.4 cells.</summary>
  public ParticleHit FindFirstParticleAlong(RayQuery ray, float radius = 0) {
    var hit = new ParticleHit();
    Check(Native.upw_find_first_particles_along(Id, ref ray, (IntPtr)1, radius, ref hit));
    return hit;
  }

  public void FindNearestParticles(Vec3[] points, ParticleHit[] hits, int? count = null) {
    IntPtr taken = Batch(points, hits, count);
    if (taken != IntPtr.Zero) Check(Native.upw_find_nearest_particles(Id, ref points[0], taken, ref hits[0]));
  }

  public void FindFirstParticlesAlong(RayQuery[] rays, ParticleHit[] hits, float radius = 0, int? count = null) {
    IntPtr taken = Batch(rays, hits, count);
    if (taken != IntPtr.Zero) Check(Native.upw_find_first_particles_along(Id, ref rays[0], taken, radius, ref hits[0]));
  }
}

}
