#pragma once

#include "io/bake/file_list.hpp"
#include "upwell/io.hpp"

namespace upwell::io {

/// Those of a bake's first `frames` whose mesh was not made with `settings`. `scene` is what its scene.toml says.
std::vector<int> frames_meshed_otherwise(const fs::path& folder, int frames, const Scene& scene,
                                         const SurfaceOptions& settings);

/// Where `remesh` writes: the bake itself, or another that is made from it. Its scene.toml gives the settings of every
/// mesh whose own header gives none, so it gets new ones only when no other mesh is left. Other processes may be doing
/// the same.
class SurfaceFolder {
 public:
  /// Changes nothing yet. Throws an `InputError` if these frames cannot be written there.
  SurfaceFolder(fs::path bake, const fs::path& folder, Overrides overrides, const std::vector<int>& frames);

  const fs::path& path() const { return folder_; }
  /// The bake's, with the overrides.
  const Scene& scene() const { return file_.scene(); }

  /// Keeps runs out for as long as this lives, and copies the bake's scene and tables if the folder is another.
  void open();
  void write(int frame, const SurfaceMesh& mesh) const;
  /// Brings scene.toml up to date, and returns the frames that still have other settings.
  std::vector<int> settle() const;

 private:
  void lock();
  void require_room() const;
  void require_same_run() const;
  void copy_tables() const;
  void write_scene(const std::string& text) const;

  fs::path bake_;
  bool in_place_;
  fs::path folder_;
  FileList list_;
  SceneFile file_;
  std::vector<std::string> planned_;
  std::shared_ptr<void> lock_;
};

}  // namespace upwell::io
