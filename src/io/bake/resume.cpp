#include "io/bake/resume.hpp"

#include <fmt/format.h>

#include "io/bake/file_list.hpp"
#include "io/bake/scene_changes.hpp"
#include "scene/limits.hpp"
#include "world/access.hpp"

namespace upwell::io {
namespace {

constexpr std::size_t most_changes_named = 8;

void require_same_scene(const BakeFolder& folder, const SceneFile& file, const Scene& before) {
  std::vector<std::string> changes;
  for (const auto& [name, bytes] : file.inputs()) {
    const fs::path copy = folder.path_of(name);
    if (is_taken(copy) && read_file(copy, limits::mesh_bytes) != bytes)
      changes.push_back(fmt::format("{} differs from the bake's copy, {}", copy.filename().string(), copy.string()));
  }
  std::ranges::move(changes_in_physics(file.scene(), before), std::back_inserter(changes));
  if (changes.empty()) return;
  if (changes.size() > most_changes_named + 1) {
    changes[most_changes_named] = fmt::format("and {} more", changes.size() - most_changes_named);
    changes.resize(most_changes_named + 1);
  }
  throw InputError(
      fmt::format("cannot resume the bake in {}, since the scene has changed:\n  {}\nundo that, go on with the bake's "
                  "own {}, or start again with --overwrite",
                  folder.path().string(), fmt::join(changes, "\n  "), folder.path_of("scene.toml").string()));
}

}  // namespace

std::optional<Resumed> resume(const BakeFolder& folder, const SceneFile& file, const WorldOptions& options) {
  std::vector<std::string> faults;
  for (const char* name : {Checkpoints::latest_name, Checkpoints::previous_name}) {
    const fs::path path = folder.path_of(name);
    if (!is_taken(path)) continue;
    try {
      Checkpoint checkpoint(path);
      if (!checkpoint.bake().exists())
        throw InputError(fmt::format("{} holds a world that was saved by itself, and not a bake", path.string()));
      require_same_scene(folder, file, checkpoint.scene());
      World world = checkpoint.load(options);
      WorldAccess::describe_as(world, file.scene());
      return Resumed{std::move(world), std::move(checkpoint), name == Checkpoints::previous_name,
                     faults.empty() ? "" : faults.front()};
    } catch (const Damage& damage) {
      faults.emplace_back(damage.what());
    }
  }
  if (!faults.empty()) {
    throw InputError(fmt::format("{}; no sound checkpoint is left, so remove {} to resume from frame 0",
                                 fmt::join(faults, "; "), faults.size() > 1 ? "both" : "it"));
  }
  if (const fs::path scene = folder.path_of("scene.toml"); is_taken(scene))
    require_same_scene(folder, file, load_scene(scene));
  return std::nullopt;
}

}  // namespace upwell::io
