using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Upwell {

public enum Direction { PlusX = 1, PlusY = 2, PlusZ = 3, MinusX = -1, MinusY = -2, MinusZ = -3 }

/// <summary>The host's coordinates. With no directions they are the scene's own.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Axes {
  public Direction Right, Up, Forward;
  public float UnitsPerMeter;
  byte clockwise;

  /// <summary>Of the surface's triangles, as seen from outside.</summary>
  public bool Clockwise {
    get { return clockwise != 0; }
    set { clockwise = Convert.ToByte(value); }
  }

  /// <summary>+x right, +y up and +z forward, in metres, with clockwise triangles.</summary>
  public static Axes Unity => Native.upw_unity_axes();
  /// <summary>+y right, +z up and +x forward, in centimetres.</summary>
  public static Axes Unreal => Native.upw_unreal_axes();
}

/// <summary>0 is no limit. What they cut is in <see cref="Stats"/>, and is never made up for.</summary>
[StructLayout(LayoutKind.Sequential, Size = 48)]
public struct Limits {
  /// <summary>In one step. Results stay repeatable.</summary>
  public int MaxSubsteps;
  /// <summary>Wall time for one step, which takes at least one substep. Results then depend on the machine.</summary>
  public float BudgetSeconds;
  /// <summary>Inlets pause there, and liquid that would pass it is refused.</summary>
  public long MaxParticles;
}

/// <summary>Automatic is a hardware GPU if there is one, and otherwise the CPU.</summary>
public enum Backend { Automatic, Cpu, Vulkan }

/// <summary>How a world is run. Here and in the other definitions, null leaves the library's default.</summary>
public sealed class WorldDef {
  public Backend? Backend;
  /// <summary>0 takes every core. Results do not depend on it.</summary>
  public int Threads;
  /// <summary>A Vulkan device's number in `upwell devices`; by default the best.</summary>
  public int? Device;
  public Limits Limits;
  public Axes? Axes;
  public VulkanDef Vulkan;
  /// <summary>For compiled pipelines. Null is the user's cache folder, and "" keeps none.</summary>
  public string CacheFolder;
  /// <summary>For a scene file or its text: each is "KEY=VALUE", as for the command line's --set.</summary>
  public List<string> Overrides { get; } = new List<string>();

  internal Native.WorldDef ToNative(Pins pins, IntPtr queueLock) {
    var def = new Native.WorldDef();
    Native.Check(Native.upw_init_world_def(ref def, Native.SizeOf(def)));
    def.Backend = Backend ?? def.Backend;
    def.Threads = Threads;
    def.Device = Device ?? def.Device;
    def.Limits = Limits;
    def.Axes = Axes ?? def.Axes;
    if (Vulkan != null) def.Vulkan = pins.Value(Vulkan.ToNative(queueLock));
    def.CacheFolder = pins.Text(CacheFolder);
    def.Overrides = pins.Array(Overrides.ConvertAll(pins.Text).ToArray());
    def.OverrideCount = (IntPtr)Overrides.Count;
    return def;
  }
}

public enum Method { Apic, Flip, Sph }

/// <summary>How SPH finds neighbours.</summary>
public enum Search { Grid, Tree }

/// <summary>With the last two, there are particles only near the surface and solids.</summary>
public enum Adaptive { Off, Inventory, Band, Full }

public enum Preset { Water, SeaWater, Oil, Milk, Honey, MoltenChocolate, Mercury }

[Flags]
public enum Sides { None = 0, MinX = 1, MaxX = 2, MinY = 4, MaxY = 8, MinZ = 16, MaxZ = 32 }

/// <summary>A tank and its liquid's material. Only the size must be given.</summary>
public sealed class SceneDef {
  public Vec3 Size;
  /// <summary>The lowest corner.</summary>
  public Vec3 Origin;
  /// <summary>The side of a cell, in place of the resolution.</summary>
  public float? Cell;
  /// <summary>Cells along the longest side.</summary>
  public int? Resolution;
  /// <summary>Times 9.81 m/s², against up.</summary>
  public float? GravityScale;
  /// <summary>Those without a wall. Liquid that passes one counts as drained.</summary>
  public Sides OpenSides;
  /// <summary>By default, walls slip unless the liquid is thick.</summary>
  public bool? Slip;
  public Method? Method;
  /// <summary>Gives those of the next three that are null.</summary>
  public Preset? Preset;
  /// <summary>kg/m³, Pa s and N/m.</summary>
  public float? Density, Viscosity, SurfaceTension;
  /// <summary>Cells that a particle may travel in a substep.</summary>
  public float? Cfl;
  /// <summary>A fixed substep in seconds, in place of the CFL number.</summary>
  public float? Step;
  /// <summary>The divergence that a solve may leave in a cell, 1/s.</summary>
  public float? Tolerance;
  public int? MaxIterations;
  public Adaptive Adaptive;
  /// <summary>With SPH: the mean compression that its solves may leave, as a share of the rest density.</summary>
  public float? DensityError;
  public Search Search;
  /// <summary>The amount of spray, foam and bubbles: 0 for none, and 1 for the usual.</summary>
  public float WhitewaterAmount;
  /// <summary>Beyond this many particles of it, the oldest are dropped.</summary>
  public int? WhitewaterMaxParticles;

  internal Native.SceneDef ToNative() {
    var def = new Native.SceneDef();
    Native.Check(Native.upw_init_scene_def(ref def, Native.SizeOf(def)));
    def.Size = Size;
    def.Origin = Origin;
    def.Cell = Cell ?? def.Cell;
    def.Resolution = Resolution ?? def.Resolution;
    def.GravityScale = GravityScale ?? def.GravityScale;
    def.OpenSides = OpenSides;
    if (Slip.HasValue) def.Slip = Slip.Value ? Native.Slip.Yes : Native.Slip.No;
    def.Method = Method ?? def.Method;
    if (Preset.HasValue) Native.Check(Native.upw_apply_preset(ref def, Preset.Value));
    def.Density = Density ?? def.Density;
    def.Viscosity = Viscosity ?? def.Viscosity;
    def.SurfaceTension = SurfaceTension ?? def.SurfaceTension;
    def.Cfl = Cfl ?? def.Cfl;
    def.Step = Step ?? def.Step;
    def.Tolerance = Tolerance ?? def.Tolerance;
    def.MaxIterations = MaxIterations ?? def.MaxIterations;
    def.Adaptive = Adaptive;
    def.DensityError = DensityError ?? def.DensityError;
    def.Search = Search;
    def.WhitewaterAmount = WhitewaterAmount;
    def.WhitewaterMaxParticles = WhitewaterMaxParticles ?? def.WhitewaterMaxParticles;
    return def;
  }
}

}
