#include "upwell/remesh.hpp"

#include "io/bake/folder_lock.hpp"
#include "support/backends.hpp"
#include "support/measures.hpp"
#include "support/scene_text.hpp"

namespace upwell::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A paddle with a child that turns, a free ball and a fixed step, all in the liquid.
const std::string stirred = small_scene + R"(
[[solid]]
name = "paddle"
box = { min = [-0.08, -0.3, -0.2], max = [0.08, 0.3, 0.2] }
motion = [{ time = 0, position = [0.3, 0.4, 0.3], rotation = [0, 20, 0] }, { time = 0.1, position = [0.2, 0.35, 0.3], rotation = [0, 0, 30] }]
[[solid]]
parent = "paddle"
sphere = { center = [0.1, 0, 0], radius = 0.12 }
[[solid]]
sphere = { center = [0.25, 0.5, 0.78], radius = 0.15 }
density = 3000
[[solid]]
box = { min = [0.4, 0, 0], max = [0.7, 0.15, 1] }
)";

struct Mismatch {
  double distance = 0;
  /// The root of the mean square.
  double velocity = 0;
};

/// Between the vertices of one mesh and their nearest in the other, and the other way round.
Mismatch mismatch_of(const SurfaceMesh& a, const SurfaceMesh& b) {
  Mismatch worst;
  for (const auto& [from, to] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    double squares = 0;
    for (std::size_t i = 0; i < from->positions.size(); ++i) {
      const auto way = [point = to_glm(from->positions[i])](const Float3& other) {
        return glm::distance(point, to_glm(other));
      };
      const auto nearest = std::ranges::min_element(to->positions, {}, way);
      worst.distance = std::max(worst.distance, way(*nearest));
      squares += std::pow(
          glm::distance(to_glm(from->velocities[i]), to_glm(to->velocities[nearest - to->positions.begin()])), 2);
    }
    worst.velocity = std::max(worst.velocity, std::sqrt(squares / static_cast<double>(from->positions.size())));
  }
  return worst;
}

constexpr double stirred_cell = 1.0 / 12;

class MeshingAgain : public EveryBackend {
 protected:
  BakeReader baked(const std::string& name, Overrides overrides, const WorldOptions& world) const {
    overrides.insert(overrides.end(), {"output.particles=true", "domain.resolution=12"});
    bake(parse_scene_file(stirred, "scene", overrides), {.folder = folder / name, .world = world});
    return BakeReader(folder / name);
  }

  Folder folder;
};
UPWELL_ON_EVERY_BACKEND(MeshingAgain);

// The bakes are the CPU's, so this also compares the back ends.
TEST_P(MeshingAgain, GivesTheMeshesOfARunWithTheSameSettings) {
  const Overrides finer{"surface.detail=1.5", "surface.smoothing=0.5", "surface.overlap=0.01"};
  for (const Overrides& settings : {Overrides(), finer}) {
    const std::string name = std::to_string(settings.size());
    baked("source" + name, {}, on_cpu);
    const BakeReader run = baked("run" + name, settings, on_cpu);
    ASSERT_EQ(remesh(folder / ("source" + name), {.overrides = settings, .world = backend()}).frames, 4);
    for (int frame = 0; frame < 4; ++frame) {
      const SurfaceMesh wanted = run.read(frame).surface;
      const SurfaceMesh found = BakeReader(folder / ("source" + name)).read(frame).surface;
      EXPECT_TRUE(is_closed(found));
      EXPECT_NEAR(enclosed_volume(found), enclosed_volume(wanted), 1e-4 * enclosed_volume(wanted));
      const Mismatch mismatch = mismatch_of(found, wanted);
      EXPECT_LT(mismatch.distance, 0.01 * stirred_cell) << frame;
      // A bake does not keep APIC's velocity gradients.
      EXPECT_LE(mismatch.velocity, 0.05 * run.stats()[frame].max_speed) << frame;
    }
  }
}

TEST_P(MeshingAgain, WithFlipEvenTheVelocitiesAreTheRunsOwn) {
  const BakeReader run = baked("run", {"solver.method=flip"}, backend());
  remesh(folder / "run", {.folder = folder / "again", .first_frame = 3, .world = backend()});
  EXPECT_LT(mismatch_of(BakeReader(folder / "again").read(3).surface, run.read(3).surface).velocity,
            1e-4 * run.stats()[3].max_speed);
}

TEST_P(MeshingAgain, AFrameWithoutLiquidGetsAnEmptyMesh) {
  const std::string pouring =
      "domain = { size = [1, 1, 1], resolution = 8 }\ntime = { duration = 0.1, fps = 10 }\n"
      "output = { surface = false, particles = true }\n[[inlet]]\nposition = [0.5, 0.8, 0.5]\nradius = 0.2\nvelocity = "
      "[0, -2, 0]\n";
  bake(parse_scene_file(pouring), {.folder = folder / "bake", .world = on_cpu});
  remesh(folder / "bake", {.world = backend()});
  const BakeReader reader(folder / "bake");
  EXPECT_THAT(reader.read(0).surface.triangles, IsEmpty());
  EXPECT_NEAR(enclosed_volume(reader.read(1).surface), reader.stats()[1].volume, 0.05 * reader.stats()[1].volume);
}

class RemeshedFolder : public testing::Test {
 protected:
  RemeshedFolder() { run("bake"); }

  void run(const std::string& name, const Overrides& overrides = {"output.particles=true"}) const {
    bake(parse_scene_file(small_scene, "scene", overrides),
         {.folder = folder / name, .earlier = EarlierBake::overwrite, .world = on_cpu});
  }

  RemeshResult again(RemeshOptions options, const std::stop_token& stop = {}) {
    options.world = on_cpu;
    options.on_warning = [this](const std::string& text) { warnings.push_back(text); };
    return remesh(folder / "bake", options, stop);
  }

  std::string refusal(const RemeshOptions& options) {
    return refusal_of([&] { again(options); });
  }
  Scene scene_of(const std::string& name) const { return load_scene(folder / name / "scene.toml"); }
  std::string header(const std::string& name) const { return folder.read(name).substr(0, 120); }

  const Overrides fine{"surface.detail=2"};
  Folder folder;
  std::vector<std::string> warnings;
};

TEST_F(RemeshedFolder, TheSceneGetsTheSettingsOnlyOnceAllMeshesHaveThem) {
  const std::string untouched = folder.read("bake/surface/0002.ply");
  EXPECT_FALSE(again({.overrides = fine, .last_frame = 1}).uniform);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("also used for frames 2 to 3")));
  EXPECT_EQ(scene_of("bake").surface.detail, 1);
  EXPECT_THAT(folder.lines("bake/scene.toml")[0], HasSubstr("# Some meshes"));
  EXPECT_THAT(header("bake/surface/0001.ply"), HasSubstr("detail=2 smoothing=1 overlap=0"));
  EXPECT_EQ(folder.read("bake/surface/0002.ply"), untouched);

  EXPECT_TRUE(again({.overrides = fine, .first_frame = 2}).uniform);
  EXPECT_EQ(scene_of("bake").surface.detail, 2);
  EXPECT_THAT(folder.read("bake/scene.toml"), Not(HasSubstr("#")));
}

TEST_F(RemeshedFolder, AStopLeavesWholeMeshesAndATrueScene) {
  std::stop_source stop;
  const RemeshResult result = again({.overrides = fine,
                                     .on_frame =
                                         [&](int frame, int) {
                                           // A kill might come here.
                                           EXPECT_THAT(folder.lines("bake/scene.toml")[0], HasSubstr("# Some meshes"));
                                           if (frame == 1) stop.request_stop();
                                         }},
                                    stop.get_token());
  EXPECT_THAT(result, testing::FieldsAre(2, true, false));
  EXPECT_EQ(scene_of("bake").surface.detail, 1);
  const BakeReader reader(folder / "bake");
  EXPECT_GT(reader.read(1).surface.triangles.size(), 3 * reader.read(2).surface.triangles.size());
  EXPECT_THAT(folder.list("bake/surface"), testing::SizeIs(4));
}

TEST_F(RemeshedFolder, ItCanStillBeResumed) {
  again({.overrides = fine});
  const std::string mesh = folder.read("bake/surface/0003.ply");
  bake(read_scene_file(folder / "bake/scene.toml", {"time.duration=0.2"}),
       {.folder = folder / "bake", .earlier = EarlierBake::resume, .world = on_cpu});
  EXPECT_TRUE(folder.read("bake/surface/0003.ply") == mesh);
  EXPECT_TRUE(again({.first_frame = 5, .last_frame = 5}).uniform);
}

TEST_F(RemeshedFolder, NewMeshesBelongToTheBake) {
  run("bake", {"output={surface=false,particles=true}"});
  EXPECT_THAT(refusal_of([&] { BakeReader(folder / "bake").read(0); }), HasSubstr("`upwell surface`"));
  again({});
  EXPECT_TRUE(scene_of("bake").output.surface);
  run("bake", {"output.surface=false"});
  EXPECT_FALSE(std::filesystem::exists(folder / "bake/surface"));
}

TEST_F(RemeshedFolder, AnotherFolderBecomesABakeOfItsOwn) {
  folder.write("rock.obj", "v 0 0 0\nv 0.3 0 0\nv 0 0.3 0\nv 0 0 0.3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  run("bake", {"output.particles=true",
               "solid=[{mesh='" + (folder / "rock.obj").string() + "',motion={amplitude=[0.1,0,0],period=1}}]"});
  const std::string before = folder.read("bake/scene.toml") + folder.read("bake/surface/0003.ply");
  again({.overrides = fine, .folder = folder / "fine"});
  EXPECT_EQ(folder.read("bake/scene.toml") + folder.read("bake/surface/0003.ply"), before);
  const Vec3 position = BakeReader(folder / "bake").read(3).solids[0].position;
  std::filesystem::remove_all(folder / "bake");
  std::filesystem::remove(folder / "rock.obj");
  EXPECT_EQ(BakeReader(folder / "fine").read(3).solids[0].position, position);
  EXPECT_EQ(scene_of("fine").surface.detail, 2);
  EXPECT_FALSE(scene_of("fine").output.particles);
}

TEST_F(RemeshedFolder, ARunningBakeIsOnlyReadAndItsCopyCatchesUp) {
  const auto meanwhile = [&](int frame, const FrameStats&) {
    if (frame != 3) return;
    EXPECT_THAT(refusal({}), HasSubstr("a run is baking into"));
    EXPECT_THAT(again({.folder = folder / "copy"}).frames, AllOf(testing::Ge(2), testing::Le(3)));
  };
  bake(parse_scene_file(small_scene, "scene", {"output.particles=true"}),
       {.folder = folder / "bake", .earlier = EarlierBake::overwrite, .world = on_cpu, .on_frame = meanwhile});
  again({.folder = folder / "copy", .first_frame = 2});
  EXPECT_EQ(folder.read("copy/report.json"), folder.read("bake/report.json"));
  EXPECT_NO_THROW(BakeReader(folder / "copy").require(0, 3, {}));

  again({.on_frame = [&](int, int) { EXPECT_FALSE(io::try_to_lock(folder / "bake")) << "a run could start"; }});
}

TEST_F(RemeshedFolder, FramesWithoutParticlesAreLeftAsTheyAre) {
  std::filesystem::remove(folder / "bake/particles/0000.ply");
  std::filesystem::remove(folder / "bake/particles/0002.ply");
  EXPECT_THAT(again({.overrides = fine}), testing::FieldsAre(2, false, false));
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("no particles for frames 0 and 2")));
  EXPECT_THAT(refusal({.first_frame = 2, .last_frame = 2}),
              HasSubstr("no particles for frame 2, only for frames 1 and 3"));
}

TEST_F(RemeshedFolder, MistakesAreRefusedBeforeAnythingIsWritten) {
  run("other", {});
  folder.write("mine/surface/0001.ply", "a sculpture");
  const std::vector<std::string> files = folder.list("");
  EXPECT_THAT(refusal({.overrides = {"domain.resolution=9"}}), HasSubstr("only surface.detail"));
  EXPECT_THAT(refusal({.overrides = {"surface.detail=9"}, .folder = folder / "new"}), HasSubstr("surface.detail"));
  EXPECT_THAT(refusal({.first_frame = 4}), HasSubstr("which are 0 to 3"));
  EXPECT_THAT(refusal({.folder = folder / "other"}), HasSubstr("not meshed from"));
  EXPECT_THAT(refusal({.folder = folder / "mine"}), HasSubstr("0001.ply is in the way"));
  EXPECT_THAT(refusal_of([&] { remesh(folder / "other", {}); }), HasSubstr("--set output.particles=true"));
  EXPECT_EQ(folder.list(""), files);

  save_ply(folder / "bake/particles/0000.ply", Particles{{{0.5F, 7, 0.5F}}, {{}}, {12}});
  EXPECT_THAT(refusal({}), AllOf(HasSubstr("0000.ply"), HasSubstr("particle 12 is outside")));
}

}  // namespace
}  // namespace upwell::test
