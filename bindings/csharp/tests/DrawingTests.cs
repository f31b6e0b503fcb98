using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Upwell.Tests.Scenes;

namespace Upwell.Tests {

static class DrawingTests {
  [StructLayout(LayoutKind.Sequential, Pack = 1)]
  struct Sprite {
    public byte Before;
    public Vec3 Position;
    public uint Id;
    public Vec3 Velocity;
    public byte After;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct Named {
    public Vec3 Position;
    public string Name;
  }

  public static void SeaWaterFoamsAndItsWhitewaterIsCopied() {
    var scene = new SceneDef { Size = At(1, 0.8f, 0.3f), Cell = Cell, Preset = Preset.SeaWater, WhitewaterAmount = 4 };
    using (var world = new World(scene, OnCpu())) {
      world.AddLiquid(Shape.Box(At(0, 0, 0), At(0.3f, 0.6f, 0.3f)));
      var positions = new Vec3[world.Run(30).WhitewaterParticles];
      var kinds = new WhitewaterKind[positions.Length];
      Expect.Equal(world.CopyWhitewater(positions, kinds: kinds), positions.Length);
      Expect.Equal(kinds.Distinct().Count(), 3);
      Expect.True(positions.All(position => position.X > 0 && position.X < 1));
    }
  }

  public static void ParticlesLandInTheirFieldsAndNowhereElse() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      Stats stats = world.Run(3);
      Vec3[] positions = world.Positions();
      int count = positions.Length;
      Sprite[] sprites = Enumerable.Repeat(new Sprite { Before = 1, Id = 7, After = 2 }, count + 1).ToArray();
      Expect.Equal(world.CopyParticles(Strided.Field(sprites, "Position"), Strided.Field(sprites, "Velocity"),
                                       Strided.Field(sprites, "Id"), byId: true), count);
      Expect.True(sprites.Take(count).Select(sprite => sprite.Position).SequenceEqual(positions));
      Expect.True(Enumerable.Range(1, count - 1).All(i => sprites[i - 1].Id < sprites[i].Id));
      Expect.Near(sprites.Max(sprite => sprite.Velocity.Length), stats.MaxSpeed, 1e-3);
      Expect.True(sprites.All(sprite => sprite.Before == 1 && sprite.After == 2) && sprites[count].Id == 7);

      IntPtr memory = Marshal.AllocHGlobal(12 * count);
      world.CopyParticles(Strided.Unmanaged(memory, 12 * count), byId: true);
      Expect.Equal(Marshal.PtrToStructure<Vec3>(memory + 12 * (count - 1)), positions.Last());
      Marshal.FreeHGlobal(memory);
    }
  }

  public static void AListThatCannotHoldTheValuesIsRefused() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      int count = world.CopyParticles(null), exact = 5 + 20 * (count - 1) + 12;
      Expect.Equal(world.CopyParticles(new Strided(new byte[exact], 5, 20)), count);
      var bytes = new byte[exact - 1];
      Expect.Fails(Status.TooSmall, () => world.CopyParticles(new Strided(bytes, 5, 20)));
      Expect.True(bytes.All(value => value == 0));
      Expect.Fails(Status.TooSmall, () => world.CopyParticles(new Vec3[0]));
      Expect.Fails(Status.TooSmall, () => world.CopyParticles(new Vec3[count], ids: new uint[count - 1]));
      Expect.Fails(Status.TooSmall, () => world.CopyParticles(new Strided(bytes, int.MaxValue, int.MaxValue)));
      Expect.Throws<ArgumentException>(() => world.CopyParticles(new Strided(bytes, 0, 8)));
      Expect.Throws<ArgumentException>(() => world.CopyParticles(Strided.Field(new Sprite[2 * count], "After")));
      Expect.Throws<ArgumentException>(() => world.CopyParticles(new Named[count]));
      Expect.Throws<ArgumentException>(() => world.CopyParticles(new double[3 * count]));
      Expect.Throws<ArgumentException>(() => world.CopyParticles(new object[3 * count]));
      Expect.Throws<ArgumentOutOfRangeException>(() => new Strided(bytes, -1));

      SurfaceSize size = world.BuildSurface();
      Expect.Fails(Status.TooSmall, () => world.CopySurface(new Vec3[size.Vertices], new int[3 * size.Triangles - 1]));
      Expect.Fails(Status.TooSmall, () => world.CopySurface(null, null, new Vec3[size.Vertices - 1]));
    }
  }

  public static void TheSurfaceFollowsItsOptions() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      Expect.Below(3 * world.BuildSurface().Triangles, world.BuildSurface(new SurfaceDef { Detail = 2 }).Triangles);
    }
  }

  public static void UnityAxesMirrorTheSceneAndKeepTheSurfaceFacingOut() {
    using (World own = World.Parse(DamBreak, OnCpu()))
    using (World unity = World.Parse(DamBreak, OnCpu(Axes.Unity))) {
      own.Run(3);
      Stats stats = unity.Run(3);
      Expect.True(unity.Positions().SequenceEqual(own.Positions().Select(p => At(p.X, p.Y, -p.Z))));
      Expect.Near(unity.Info.Origin, At(0, 0, -0.4f), 1e-6);

      // Unity's front faces are those whose cross product points at the viewer.
      SurfaceSize size = unity.BuildSurface();
      Vec3[] vertices = new Vec3[size.Vertices], normals = new Vec3[size.Vertices];
      var indices = new int[3 * size.Triangles];
      unity.CopySurface(vertices, indices, normals);
      Expect.Near(EnclosedVolume(vertices, indices, indices.Length), stats.Volume, 0.03 * stats.Volume);
      Expect.Below(normals[Array.IndexOf(vertices, vertices.OrderBy(vertex => vertex.Z).First())].Z, -0.5);
    }
  }

  public static void UnrealAxesAreCentimetresWithZUp() {
    using (World world = World.Parse(DamBreak, OnCpu(Axes.Unreal))) {
      Expect.Near(world.Info.Size, At(40, 100, 60), 1e-4);
      Expect.Near(world.Info.Cell, 5, 1e-5);
    }
  }
}

}
