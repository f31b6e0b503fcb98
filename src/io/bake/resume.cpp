#include "io/bake/resume.hpp"

#include <fmt/format.h>

#include "io/bake/file_list.hpp"
#include "io/bake/scene_changes.hpp"
#include "io/bake/tables.hpp"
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
  throw InputError(fmt::format(
      "cannot resume the bake in {0}, since the scene has changed:\n  {1}\nundo that, go on with the bake's "
      "own scene by `upwell run {0} --resume`, or start again with --overwrite",
      folder.path().string(), fmt::join(changes, "\n  ")));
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
      Scene before = checkpoint.scene();
      require_same_scene(folder, file, before);
      World world = checkpoint.load(options);
      WorldAccess::describe_as(world, file.scene());
      return Resumed{std::move(world), std::move(checkpoint), std::move(before), name == Checkpoints::previous_name,
                     faults.empty() ? "" : faults.front()};
    } catch (const Damage& damage) {
      faults.emplace_back(damage.what());
    }
  }
  if (!faults.empty()) {
    throw InputError(fmt::format("{}; no sound checkpoint is left, so it can only start again, with --overwrite",
                                 fmt::join(faults, "; ")));
  }
  if (reports_done(folder.path_of("report.json"))) {
    throw InputError(
        fmt::format("the bake in {} is finished and has no {} to go on from; it can only start again, with --overwrite",
                    folder.path().string(), Checkpoints::latest_name));
  }
  if (const fs::path scene = folder.path_of("scene.toml"); is_taken(scene))
    require_same_scene(folder, file, load_scene(scene));
  return std::nullopt;
}

}  // namespace upwell::io
