#include "io/bake/surface_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8_path.hpp"
#include "io/bake/folder_lock.hpp"
#include "io/bake/frame_ranges.hpp"
#include "io/bake/ply.hpp"
#include "io/flush.hpp"

namespace upwell::io {
namespace {

constexpr const char* scene_name = "scene.toml";
/// frames.csv comes last, since it vouches for the others.
constexpr std::array copied_tables{"probes.csv", "bodies.csv", "poses.csv", "loads.csv", "report.json", "frames.csv"};

constexpr std::string_view mixed_note =
    "# Some meshes in surface/ were made again, with the settings that their headers give.\n";

bool is_same_folder(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

SceneFile remeshed_scene(const fs::path& bake, Overrides overrides, bool in_place) {
  overrides.emplace_back(in_place ? "output.surface=true" : "output={surface=true}");
  return read_scene_file(bake / scene_name, overrides);
}

/// Nothing for a file that is not there.
std::string bytes_so_far(const fs::path& path) {
  return is_taken(path) ? read_file(path, std::numeric_limits<std::uintmax_t>::max()) : "";
}

}  // namespace

std::vector<int> frames_meshed_otherwise(const fs::path& folder, int frames, const Scene& scene,
                                         const SurfaceOptions& settings) {
  return frames_where(0, frames - 1, [&](int frame) {
    const fs::path path = folder / frame_file("surface", frame);
    const std::string own = remeshed_settings(path);
    return is_taken(path) && (own.empty() ? describe_settings(scene.surface) : own) != describe_settings(settings);
  });
}

SurfaceFolder::SurfaceFolder(fs::path bake, const fs::path& folder, Overrides overrides, const std::vector<int>& frames)
    : bake_(std::move(bake)),
      in_place_(folder.empty() || is_same_folder(bake_, folder)),
      folder_(in_place_ ? bake_ : folder),
      list_(list_of_bake(folder_)),
      file_(remeshed_scene(bake_, std::move(overrides), in_place_)),
      planned_{scene_name} {
  for (const int frame : frames) planned_.push_back(frame_file("surface", frame));
  if (!in_place_) {
    planned_.insert(planned_.end(), copied_tables.begin(), copied_tables.end());
    for (const auto& [name, bytes] : file_.inputs()) planned_.push_back(name);
  }
  if (fs::is_directory(folder_)) lock();
  require_room();
}

void SurfaceFolder::lock() {
  on_disk([this] { lock_ = try_to_share(folder_); });
  if (lock_) return;
  throw InputError(fmt::format("a run is baking into {}; wait for it, or write the meshes to another folder with --out",
                               folder_.string()));
}

void SurfaceFolder::require_room() const {
  if (!in_place_ && is_taken(folder_ / "frames.csv") && is_taken(list_.path())) require_same_run();
  list_.require_free(planned_);
}

// No two runs take the same wall times.
void SurfaceFolder::require_same_run() const {
  const auto physics = [](const fs::path& folder) {
    return read_scene_file(folder / scene_name, {"surface={}", "output={}", "time.duration=0"}).text();
  };
  const BakeReader there(folder_);
  const BakeReader here(bake_);
  const auto [end, other] =
      std::ranges::mismatch(there.stats(), here.stats(), {}, &FrameStats::step_seconds, &FrameStats::step_seconds);
  if (end == there.stats().end() && !there.scene().output.particles && physics(folder_) == physics(bake_)) return;
  throw InputError(
      fmt::format("{} holds a bake that was not meshed from {}; remove it, or choose another folder with --out",
                  folder_.string(), bake_.string()));
}

void SurfaceFolder::open() {
  on_disk([this] { fs::create_directories(folder_); });
  lock();
  const std::shared_ptr<void> turn = list_.hold(scene_name);
  require_room();
  for (const auto& [name, bytes] : file_.inputs()) {
    if (!is_taken(folder_ / utf8_path(name))) write_file(list_.claim(name), bytes);
  }
  if (!is_taken(folder_ / "frames.csv")) write_scene(file_.text());
  if (!in_place_) copy_tables();
  // Before the first mesh, since this process may be killed at any moment.
  const SceneFile now = read_scene_file(folder_ / scene_name);
  if (describe_settings(now.scene().surface) != describe_settings(scene().surface))
    write_scene(std::string(mixed_note) + now.text());
}

void SurfaceFolder::copy_tables() const {
  // It is read first, so that the other tables have the rows of all its frames.
  const std::string frames = bytes_so_far(bake_ / "frames.csv");
  const auto differs = [this](const char* name) { return bytes_so_far(bake_ / name) != bytes_so_far(folder_ / name); };
  if (!differs("frames.csv") && !differs("report.json")) return;
  for (const std::string name : copied_tables) {
    if (is_taken(bake_ / name))
      write_file(list_.claim(name), name == "frames.csv" ? frames : bytes_so_far(bake_ / name));
  }
}

void SurfaceFolder::write(int frame, const SurfaceMesh& mesh) const {
  const std::string name = frame_file("surface", frame);
  const std::shared_ptr<void> turn = list_.hold(name);
  save_remeshed(list_.claim(name), mesh, scene().surface);
}

std::vector<int> SurfaceFolder::settle() const {
  const std::shared_ptr<void> turn = list_.hold(scene_name);
  const SceneFile now = read_scene_file(folder_ / scene_name);
  const int frames = BakeReader(folder_).frames();
  std::vector<int> others = frames_meshed_otherwise(folder_, frames, now.scene(), scene().surface);
  if (others.empty()) {
    write_scene(file_.text());
  } else {
    const bool mixed = !frames_meshed_otherwise(folder_, frames, now.scene(), now.scene().surface).empty();
    write_scene(std::string(mixed ? mixed_note : "") + now.text());
  }
  return others;
}

void SurfaceFolder::write_scene(const std::string& text) const {
  if (bytes_so_far(folder_ / scene_name) == text) return;
  // Nothing could make it again.
  write_file_durably(list_.claim(scene_name), text);
}

}  // namespace upwell::io
