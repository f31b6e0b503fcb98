using System;
using System.Runtime.InteropServices;

namespace Upwell {

// The structs of upwell_types.h that callers never see. All are blittable, so no runtime converts them: a bool is a
// byte, a handle a ulong, and a pointer or a size_t an IntPtr.
static partial class Native {
  [StructLayout(LayoutKind.Sequential)]
  public struct VulkanDef {
    public int StructSize;
    public uint QueueFamily;
    public IntPtr Instance, PhysicalDevice, Device, Queue;
    public byte HasDoubles;
    public uint FramesInFlight;
    public IntPtr LockQueue, UnlockQueue, Context;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct WorldDef {
    public int StructSize;
    public Backend Backend;
    public int Threads, Device;
    public Limits Limits;
    public Axes Axes;
    public IntPtr Vulkan, CacheFolder, Overrides, OverrideCount;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct SceneDef {
    public int StructSize;
    public Vec3 Size, Origin;
    public float Cell;
    public int Resolution;
    public float GravityScale;
    public Sides OpenSides;
    public Slip Slip;
    public Method Method;
    public float Density, Viscosity, SurfaceTension, Cfl, Step, Tolerance;
    public int MaxIterations;
    public Adaptive Adaptive;
    public float DensityError;
    public Search Search;
    public float WhitewaterAmount;
    public int WhitewaterMaxParticles;
  }

  [StructLayout(LayoutKind.Sequential, Size = 120)]
  public struct Info {
    public Vec3 Origin, Size;
    public float Cell;
    public Backend Backend;
    public IntPtr Device;
    public double FrameSeconds, Duration;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct MeshDef {
    public int StructSize, IndexSize;
    public IntPtr Positions, PositionStride, VertexCount, Indices, TriangleCount;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct LiquidDef {
    public int StructSize;
    public Shape Shape;
    public Vec3 Velocity, AngularVelocity;
    public IntPtr ConnectedTo;
    public ulong Parent;
  }

  public enum Slip { No, Yes, Default }

  [StructLayout(LayoutKind.Sequential)]
  public struct SolidDef {
    public int StructSize;
    public Shape Shape;
    public IntPtr Name;
    public ulong Parent;
    public byte Shell;
    public Slip Slip;
    public float Density, Mass, ContactAngle;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct InletDef {
    public int StructSize;
    public Vec3 Position, Velocity;
    public float Radius, Width, Height, Start, Stop;
    public IntPtr Name;
    public ulong Parent;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct DrainDef {
    public int StructSize;
    public Shape Shape;
    public IntPtr Name;
    public ulong Parent;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct ForceFieldDef {
    public int StructSize;
    public Shape Shape;
    public Vec3 Acceleration, AttractPoint;
    public float AttractStrength;
    public Vec3 VortexPoint, VortexAxis;
    public float VortexStrength;
    public IntPtr Name;
    public ulong Parent;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct ParticleArrays {
    public int StructSize;
    public byte ById;
    public IntPtr Capacity, Positions, Velocities, Ids, PositionStride, VelocityStride, IdStride;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct SurfaceDef {
    public int StructSize;
    public float Detail, Smoothing, Overlap;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct SurfaceArrays {
    public int StructSize;
    public IntPtr VertexCapacity, TriangleCapacity, Positions, Normals, Velocities, Triangles;
    public IntPtr PositionStride, NormalStride, VelocityStride, TriangleStride;
  }
}

}
