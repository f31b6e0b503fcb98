using System;
using System.IO;
using System.Linq;
using System.Threading;
using static Upwell.Tests.Scenes;

namespace Upwell.Tests {

static class WorldTests {
  public static void ADamBreaksAndKeepsItsLiquid() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      Expect.Near(world.Info.FrameSeconds, 0.02, 1e-12);
      Expect.Equal(world.Info.Backend, Backend.Cpu);
      Expect.Near(world.Info.Size, At(1, 0.6f, 0.4f), 1e-6);
      Expect.Equal(world.HeightAt(At(0.9f, 0, 0.2f)), 0);
      Stats stats = world.Run(30);
      Expect.Below(0.02, world.HeightAt(At(0.9f, 0, 0.2f)));
      Expect.Near(stats.Time, 30 * Frame, 1e-6);
      Expect.Near(stats.Volume, 0.3 * 0.4 * 0.2, 1e-9);
      Expect.Equal(stats.Particles, 6 * 8 * 4 * 8);
      Expect.Equal(stats.CappedSolves, 0);
    }
  }

  public static void ADeepPoolKeepsItsInteriorInTheInventory() {
    using (var world = new World(new SceneDef { Size = At(0.4f, 2, 0.4f), Cell = Cell, Adaptive = Adaptive.Full }, OnCpu())) {
      world.AddLiquid(Shape.Box(At(0, 0, 0), At(1, 1.5f, 1)));
      Stats stats = world.Run(2);
      Expect.Near(stats.InventoryVolume / stats.Volume, 0.8, 1e-3);
      Expect.Near(stats.InventoryPeakFill, 1, 1e-3);
    }
  }

  public static void ABegunStepAndAResetRepeatTheRun() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      world.Run(5);
      Vec3[] first = world.Positions();
      world.Reset();
      Expect.True(!world.Positions().SequenceEqual(first));
      for (int frame = 0; frame < 5; ++frame) {
        world.BeginStep(Frame);
        SpinWait.SpinUntil(() => world.IsStepDone);
        Expect.Near(world.EndStep().Time, (frame + 1) * Frame, 1e-6);
      }
      Expect.True(world.Positions().SequenceEqual(first));
    }
  }

  public static void ACheckpointGoesOnAsItsWorldDoes() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      world.Run(3);
      string path = Path.GetTempFileName();
      world.SaveCheckpoint(path);
      byte[] bytes = world.SaveCheckpoint();
      world.Run(3);
      foreach (World loaded in new[] { World.LoadCheckpoint(path, OnCpu()), World.LoadCheckpoint(bytes, OnCpu()) }) {
        loaded.Run(3);
        Expect.True(loaded.Positions().SequenceEqual(world.Positions()));
        loaded.Dispose();
      }
      File.Delete(path);
      bytes[bytes.Length / 2] ^= 1;
      Expect.Equal(Expect.Throws<UpwellException>(() => World.LoadCheckpoint(bytes)).Status, Status.BadInput);
    }
  }

  public static void ASceneDefReachesTheWorld() {
    var scene = new SceneDef {
      Size = At(0.4f, 0.8f, 0.4f), Origin = At(1, 2, 3), Resolution = 16, GravityScale = 0.5f, Density = 800,
      Step = Frame / 4, Method = Method.Flip, Slip = false
    };
    using (var world = new World(scene, OnCpu())) {
      world.AddLiquid(Shape.Plane(At(0, 2.4f, 0), At(0, 1, 0)));
      Expect.Equal(world.Step(Frame).Substeps, 4);
      Expect.Near(world.Info.Cell, 0.05, 1e-6);
      Expect.Near(world.Info.Origin, scene.Origin, 1e-6);
      Expect.Near(world.PressureAt(At(1.2f, 2.1f, 3.2f)), 800 * 0.5 * Gravity * 0.3, 12);
    }
  }

  public static void LimitsReportWhatTheyCut() {
    using (World world = World.Parse(DamBreak, OnCpu())) {
      world.SetLimits(new Limits { MaxSubsteps = 1 });
      Stats stats = world.Step(1);
      Expect.Equal(stats.Substeps, 1);
      Expect.Below(0.9, stats.DroppedSeconds);
      Expect.Near(stats.Time + stats.DroppedSeconds, 1, 1e-9);
    }
  }

  public static void TextIsUtf8BothWays() {
    const string path = "Überlauf 水.toml", name = "Klippe 岩 🌊";
    File.WriteAllText(path, DamBreak + $"\n[[solid]]\nname = '{name}'\nsphere = {{ center = [9, 9, 9], radius = 1 }}");
    WorldDef def = OnCpu();
    def.Overrides.AddRange(new[] { "time.fps=25", "time.duration=3" });
    using (World world = World.Load(path, def)) {
      Expect.Near(world.Info.FrameSeconds, 0.04, 1e-12);
      Expect.Equal(world.Info.Duration, 3);
      Expect.Equal(world.FindSolid(name), world.FindSolid(name));
      Expect.Contains(world.GetWarnings().Single(), path);
      Expect.Contains(Expect.Fails(Status.NotFound, () => world.FindInlet("Düse")), "Düse");
      Expect.Throws<ArgumentException>(() => world.FindSolid(name + "\0"));
      Expect.Throws<ArgumentException>(() => world.FindSolid("\ud83c"));
    }
  }

  public static void BadInputThrowsWithTheLibrarysMessage() {
    Expect.Contains(Expect.Fails(Status.BadInput, () => World.Parse(DamBreak + "\nsolver.metod = 1")), "metod");
    Expect.Contains(Expect.Fails(Status.BadInput, () => World.Load("missing.toml")), "missing.toml");
    Expect.Fails(Status.BadInput, () => new World(new SceneDef(), OnCpu()));
    Expect.Throws<ArgumentNullException>(() => new World(null));
    Expect.Throws<ArgumentNullException>(() => World.Load(null));
    using (World world = Pool()) {
      Expect.Fails(Status.BadInput, () => world.Step(double.NaN));
      Expect.Fails(Status.BadInput, () => world.SetGravity(At(0, float.NaN, 0)));
      Expect.Fails(Status.BadInput, () => world.AddSolid(new SolidDef()));
      Expect.Throws<ArgumentNullException>(() => world.AddInlet(null));
      Expect.Throws<UpwellException>(() => world.GetParticleBuffers());
      Expect.Near(world.Step(Frame).Time, Frame, 1e-9);
    }
  }

  public static void WhatIsGoneIsStale() {
    World world = Pool();
    Solid removed = world.AddSolid(Cube(0.1f)), kept = world.AddSolid(Cube(0.1f));
    TriangleMesh mesh = world.CreateMesh(CubeVertices(), CubeIndices());
    removed.Remove();
    Expect.Fails(Status.StaleHandle, removed.Remove);
    mesh.Dispose();
    Expect.Fails(Status.StaleHandle, () => world.AddSolid(Shape.Mesh(mesh)));
    world.BeginStep(Frame);
    world.Dispose();
    world.Dispose();
    mesh.Dispose();
    Expect.Fails(Status.StaleHandle, () => kept.GetState());
    Expect.Throws<ObjectDisposedException>(() => world.Step(Frame));
  }

  public static void AWorldIsFinalizedOnceNoItemHoldsIt() {
    var held = new Solid[1];
    ulong id = 0;
    var state = new SolidState();
    // Mono scans stacks conservatively, so only a thread that has ended is sure to hold no reference.
    Action<ThreadStart> collectAfter = work => {
      var thread = new Thread(work);
      thread.Start();
      thread.Join();
      GC.Collect();
      GC.WaitForPendingFinalizers();
    };
    collectAfter(() => id = (held[0] = Empty().AddSolid(Cube(0.1f))).Id);
    Expect.Equal(Native.upw_get_solid_state(id, ref state), Status.Ok);
    for (int attempt = 0; attempt < 3; ++attempt) collectAfter(() => held[0] = null);
    Expect.Equal(Native.upw_get_solid_state(id, ref state), Status.StaleHandle);
  }

  public static void QueriesReadAPool() {
    using (World world = Pool()) {
      world.Step(Frame);
      Vec3[] points = { At(0.5f, 0.1f, 0.3f), At(0.2f, 0.5f, 0.3f), At(0.7f, 0.2f, 0.3f) };
      var values = new float[] { -1, -1, -1 };
      world.QueryPressures(points, values, 2);
      Expect.Near(values[0], 1000 * Gravity * 0.2, 20);
      Expect.True(values.SequenceEqual(new[] { world.PressureAt(points[0]), 0, -1 }));
      world.QueryHeights(points, values);
      Expect.Near(values[2], Depth, Cell / 4);
      world.QueryLevels(points, values);
      Expect.Near(values[1], Depth, Cell / 4);
      Expect.Equal(values[1], world.LevelAt(points[1]));

      RayQuery[] rays = { new RayQuery(points[1], At(0, 2, 0)), new RayQuery(points[1], At(0, -2, 0)) };
      var hits = new RayHit[2];
      world.QueryRays(rays, hits);
      Expect.True(!hits[0].Hit && hits[1].Hit);
      Expect.Near(hits[1].Distance, 0.2, Cell / 4);
      Expect.Near(world.CastRay(rays[1]).Normal, At(0, 1, 0), 0.01);

      var particles = new ParticleHit[4];
      Expect.True(world.FindParticlesWithin(points[1], 0.3f, particles) > particles.Length);
      Expect.Equal(world.FindNearestParticle(points[1]).Id, particles[0].Id);
      world.FindFirstParticlesAlong(rays, particles);
      Expect.True(!particles[0].Hit && particles[1].Hit);
      Expect.Near(world.FindFirstParticleAlong(rays[1]).Distance, 0.2, Cell / 2);

      world.QueryHeights(new Vec3[0], new float[0]);
      Expect.Fails(Status.TooSmall, () => world.QueryHeights(points, new float[2]));
      Expect.Throws<ArgumentOutOfRangeException>(() => world.QueryHeights(points, new float[4], 4));
    }
  }

  public static void AFrameAllocatesNothing() {
    using (World world = Pool()) {
      Solid paddle = world.AddSolid(Cube(0.05f)), crate = world.AddSolid(Cube(0.05f));
      Inlet inlet = world.AddInlet(new InletDef {
        Position = At(0.5f, 0.5f, 0.3f), Velocity = At(0, -1, 0), Radius = Cell
      });
      HostBody body = new RigidBody(At(0.7f, Depth, 0.3f), At(0.1f, 0.1f, 0.1f), 500).State;
      Vec3[] points = { At(0.5f, 0.1f, 0.3f) }, vectors = new Vec3[20000];
      RayQuery[] rays = { new RayQuery(At(0.5f, 1, 0.3f), At(0, -1, 0)) };
      var hits = new RayHit[1];
      var values = new float[60000];
      var indices = new int[60000];
      Expect.NoAllocation(() => {
        paddle.Teleport(new RigidPose(At(0.2f, 0.5f, 0.3f)));
        paddle.SetPose(new RigidPose(At(0.21f, 0.5f, 0.3f), Quat.FromAxisAngle(At(0, 1, 0), 0.1f)));
        crate.SetBody(body);
        inlet.Switch(true);
        world.SetGravity(At(0, -9, 0));
        world.SetLimits(new Limits { MaxSubsteps = 4 });
        world.Step(Frame);
        world.BuildSurface();
        world.BuildSurface(new SurfaceDef { Smoothing = 0 });
        world.BeginStep(world.Info.FrameSeconds);
        world.CopySurface(vectors, indices, values);
        world.QueryHeights(points, values);
        world.QueryLevels(points, values);
        world.QueryPressures(points, values, 1);
        world.QueryVelocities(points, vectors);
        world.QueryRays(rays, hits);
        values[0] = world.HeightAt(points[0]) + world.CastRay(rays[0]).Distance + (world.IsStepDone ? 1 : 0);
        world.EndStep();
        world.GetStats();
        crate.GetState();
        world.CopyParticles(vectors, new Strided(values, 4, 12), indices, byId: true);
      });
    }
  }
}

}
