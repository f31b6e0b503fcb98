using System.Runtime.InteropServices;

namespace Upwell {

/// <summary>What does not change in a world.</summary>
public sealed class WorldInfo {
  /// <summary>The tank's lowest corner.</summary>
  public Vec3 Origin { get; }
  public Vec3 Size { get; }
  /// <summary>The side of a cell.</summary>
  public float Cell { get; }
  public Backend Backend { get; }
  public string Device { get; }
  /// <summary>The scene's frame.</summary>
  public double FrameSeconds { get; }
  /// <summary>The scene's, in seconds.</summary>
  public double Duration { get; }

  internal WorldInfo(Native.Info info) {
    Origin = info.Origin;
    Size = info.Size;
    Cell = info.Cell;
    Backend = info.Backend;
    Device = Marshal.PtrToStringUTF8(info.Device);
    FrameSeconds = info.FrameSeconds;
    Duration = info.Duration;
  }
}

// A Size covers the room that the C struct reserves.

/// <summary>The state after a step, what the step cost, and where it fell short. Volumes are in m³.</summary>
[StructLayout(LayoutKind.Sequential, Size = 208)]
public struct Stats {
  public readonly double Time;
  /// <summary>What <see cref="Limits"/> cut from this step, and from its inlets.</summary>
  public readonly double DroppedSeconds, Withheld;
  /// <summary>The volume is what there was at time 0, plus what was emitted, less what was drained.</summary>
  public readonly double Volume, Emitted, Drained;
  /// <summary>J.</summary>
  public readonly double KineticEnergy;
  public readonly double MaxSpeed;
  /// <summary>The most that a solve left in a cell, 1/s.</summary>
  public readonly double MaxDivergence;
  /// <summary>The fullest cell; 1 is rest.</summary>
  public readonly double PeakDensity;
  public readonly double StepSeconds;
  public readonly long Particles;
  public readonly int Substeps, PressureIterations;
  /// <summary>Solves that stopped at the most iterations, short of the tolerance.</summary>
  public readonly int CappedSolves;
  /// <summary>With <see cref="Adaptive"/>: what the inventory holds, and its fullest cell; 1 is full.</summary>
  public readonly double InventoryVolume, InventoryPeakFill;
  /// <summary>With SPH: the particles' mean compression, as a share of the rest density.</summary>
  public readonly double DensityError;
  public readonly int ViscosityIterations;
  /// <summary>The second are those that <see cref="SceneDef.WhitewaterMaxParticles"/> has cut short since the start.</summary>
  public readonly long WhitewaterParticles, WhitewaterDropped;
  /// <summary>The room that solids and inlets have taken from liquid with no way out, since the start.</summary>
  public readonly double Squeezed;
}

/// <summary>All of it along the world's axes.</summary>
[StructLayout(LayoutKind.Sequential, Size = 128)]
public struct SolidState {
  public readonly RigidPose Pose;
  /// <summary>Of its position.</summary>
  public readonly Vec3 Velocity, AngularVelocity;
  /// <summary>What the liquid gave to it and its children in the last step, buoyancy included. The second is about its
  /// position or, for a body of the host's, its centre of mass.</summary>
  public readonly Vec3 Impulse, AngularImpulse;
}

}
