#include <gmock/gmock.h>

#include "support/c_world.hpp"
#include "support/folder.hpp"

namespace upwell::test {
namespace {

TEST(CCheckpoints, InAFileOrInMemoryGoOnAsTheirWorldDoes) {
  const Folder folder;
  const std::string path = folder / "wörld.upw";
  upw_world_def def = c_on_cpu();
  def.axes = upw_unity_axes();
  const CWorld world(def);
  upw_solid_def rock = upw_default_solid_def();
  rock.name = "rock";
  rock.shape = upw_sphere({0.5F, 0, 0.2F}, 0.1F);
  EXPECT_OK(upw_add_solid(world.handle, &rock, nullptr));
  world.step(0.1);
  void* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_OK(upw_save_checkpoint(world.handle, path.c_str()));
  EXPECT_OK(upw_save_checkpoint_to_memory(world.handle, &bytes, &size));
  world.step(0.1);
  for (const bool from_file : {true, false}) {
    CWorld loaded;
    upw_destroy_world(loaded.handle);
    EXPECT_OK(from_file ? upw_load_checkpoint(path.c_str(), &def, &loaded.handle)
                        : upw_load_checkpoint_from_memory(bytes, size, &def, &loaded.handle));
    loaded.step(0.1);
    EXPECT_EQ(loaded.positions(), world.positions());
    upw_solid found{};
    EXPECT_OK(upw_find_solid(loaded.handle, "rock", &found));
  }

  upw_world none{};
  EXPECT_EQ(upw_load_checkpoint_from_memory(bytes, size - 1, &def, &none), UPW_BAD_INPUT);
  EXPECT_THAT(upw_last_error(), testing::HasSubstr("damaged"));
  EXPECT_EQ(upw_load_checkpoint_from_memory(nullptr, size, &def, &none), UPW_BAD_INPUT);
  EXPECT_EQ(upw_save_checkpoint(world.handle, (path + "/inside").c_str()), UPW_CANNOT_WRITE);
  upw_free(bytes);
}

}  // namespace
}  // namespace upwell::test
