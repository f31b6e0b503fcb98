/// Materials and whitewater in scene files, bakes and the C API.
#include "support/backends.hpp"
#include "support/c_world.hpp"
#include "support/scene_text.hpp"

namespace upwell::test {
namespace {

TEST(MaterialKeys, OtherKeysOverrideAPresetWhereverItStands) {
  const Material material = scene_with("[material]\nviscosity = 3\npreset = 'molten_chocolate'\n").material;
  EXPECT_EQ(material.viscosity, 3);
  EXPECT_EQ(material.density, material_of(Preset::molten_chocolate).density);
  EXPECT_EQ(material.look, LiquidLook::opaque);
  EXPECT_EQ(scene_with("", {"material.preset=mercury"}).material.density, 13546);
  EXPECT_THAT(refusal_of([] { scene_with("", {"material.preset=chocolate"}); }),
              testing::HasSubstr("molten_chocolate"));
}

TEST(MaterialKeys, ValuesOutOfRangeAreRefusedByName) {
  for (const std::string setting :
       {"material.viscosity=-1", "material.viscosity=1e9", "material.surface_tension=-1", "whitewater.amount=-1",
        "whitewater.max_particles=0", "solid.a.contact_angle=181"}) {
    const std::string key = setting.substr(0, setting.find('='));
    EXPECT_THAT(refusal_of([&] {
                  scene_with("[[solid]]\nname = 'a'\nsphere = { center = [0, 0, 0], radius = 0.1 }\n", {setting});
                }),
                testing::HasSubstr(key.substr(key.rfind('.'))));
  }
}

TEST(MaterialKeys, LikelySlipsAreWarnedOf) {
  const auto warnings = [](const std::string& more) { return World(scene_with(more), on_cpu).warnings(); };
  const auto one_with = [](const char* words) { return testing::ElementsAre(testing::HasSubstr(words)); };
  EXPECT_THAT(warnings("[material]\nsurface_tension = 72.8\n"), one_with("write 0.0728"));
  EXPECT_THAT(warnings("[whitewater]\namount = 2\n"), one_with("whitewater.enabled"));
  EXPECT_THAT(warnings("[[solid]]\nsphere = { center = [1, 0, 0], radius = 0.3 }\ncontact_angle = 30\n"),
              one_with("surface_tension"));
}

TEST(WhitewaterBakes, HoldWhatWasSimulatedAndWarnOfTheirBudget) {
  const Folder folder;
  const SceneFile file = parse_scene_file(
      small_scene + "[whitewater]\nenabled = true\namount = 50\nmax_particles = 40\n", "scene", {"time.duration=0.5"});
  std::string warnings;
  bake(file,
       {.folder = folder / "bake", .world = on_cpu, .on_warning = [&](const std::string& text) { warnings += text; }});
  EXPECT_THAT(warnings, testing::HasSubstr("whitewater.max_particles"));

  World world(file.scene(), on_cpu);
  for (int frame = 0; frame < 15; ++frame) world.advance();
  const Whitewater read = BakeReader(folder / "bake").read(15).whitewater;
  EXPECT_EQ(read.kinds.size(), 40);
  EXPECT_EQ(read.kinds, world.whitewater().kinds);
  EXPECT_EQ(read.particles.positions, world.whitewater().particles.positions);

  std::filesystem::remove_all(folder / "bake/whitewater");
  EXPECT_TRUE(BakeReader(folder / "bake").read(15).whitewater.kinds.empty());
}

TEST(CMaterials, APresetThickensTheLiquidAndWhitewaterIsCopied) {
  upw_scene_def scene = upw_default_scene_def();
  scene.size = {0.8F, 0.6F, 0.4F};
  scene.cell = 0.05F;
  scene.whitewater_amount = 10;
  upw_liquid_def block = upw_default_liquid_def();
  block.shape = upw_box({0, 0, 0}, {0.3F, 0.5F, 0.4F});
  const CWorld water(scene, c_on_cpu());
  EXPECT_EQ(upw_apply_preset(&scene, 99), UPW_BAD_INPUT);
  EXPECT_OK(upw_apply_preset(&scene, UPW_PRESET_MOLTEN_CHOCOLATE));
  scene.viscosity *= 10;
  const CWorld chocolate(scene, c_on_cpu());
  for (const CWorld* world : {&water, &chocolate}) EXPECT_OK(upw_add_liquid(world->handle, &block));
  const upw_stats thin = water.step(0.3);
  const upw_stats thick = chocolate.step(0.3);
  EXPECT_LT(thick.max_speed, thin.max_speed / 2);
  EXPECT_GT(thick.viscosity_iterations, 0);

  std::vector<Float3> positions(thin.whitewater_particles);
  std::vector<upw_whitewater_kind> kinds(positions.size(), -1);
  upw_particle_arrays arrays = upw_default_particle_arrays();
  arrays.positions = positions.data();
  EXPECT_EQ(upw_copy_whitewater(water.handle, &arrays, kinds.data(), &arrays.capacity), UPW_TOO_SMALL);
  ASSERT_EQ(arrays.capacity, positions.size());
  EXPECT_OK(upw_copy_whitewater(water.handle, &arrays, kinds.data(), nullptr));
  EXPECT_THAT(kinds, testing::Each(testing::AnyOf(UPW_WHITEWATER_SPRAY, UPW_WHITEWATER_FOAM, UPW_WHITEWATER_BUBBLE)));
  EXPECT_GT(positions.back()[0], 0);
}

}  // namespace
}  // namespace upwell::test
