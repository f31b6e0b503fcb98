/// `upwell::io`: scene files, meshes and bakes.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "upwell/upwell.hpp"

namespace upwell {

/// Each is "KEY=VALUE", as for the command line's `--set`.
using Overrides = std::vector<std::string>;

/// A scene with all that a bake needs to repeat it. It cannot be changed, so its text always says what is run: to vary
/// it, read it with other overrides.
class SceneFile {
 public:
  const Scene& scene() const { return scene_; }
  /// The scene as TOML, with the overrides applied and its meshes under "inputs/".
  const std::string& text() const { return text_; }
  /// The bytes of the files that it was read from, by their paths in `text`.
  const std::map<std::string, std::string>& inputs() const { return inputs_; }

 private:
  SceneFile() = default;
  friend SceneFile parse_scene_file(std::string_view text, const std::filesystem::path& path,
                                    const Overrides& overrides);

  Scene scene_;
  std::string text_;
  std::map<std::string, std::string> inputs_;
};

/// Reads and validates a scene file with its meshes. These throw an `InputError` that gives file, line and key.
SceneFile read_scene_file(const std::filesystem::path& path, const Overrides& overrides = {});
/// The same for text in memory. `path` names it in messages, and meshes are found beside it.
SceneFile parse_scene_file(std::string_view text, const std::filesystem::path& path = "scene",
                           const Overrides& overrides = {});

/// For `World world(load_scene("pool.toml"))`.
inline Scene load_scene(const std::filesystem::path& path, const Overrides& overrides = {}) {
  return read_scene_file(path, overrides).scene();
}

/// Reads all objects of an OBJ, STL, PLY or glTF file, or makes a "builtin:" mesh. glTF and built-in meshes stand
/// upright along `up`; the other formats have no up axis, and are taken as they are.
Mesh load_mesh(const std::filesystem::path& path, UpAxis up = UpAxis::y);

/// Binary PLY, as in a bake. The file appears only once it is whole. These throw an `OutputError`.
void save_ply(const std::filesystem::path& path, const SurfaceMesh& surface);
void save_ply(const std::filesystem::path& path, const Particles& particles);
void save_ply(const std::filesystem::path& path, const Whitewater& whitewater);

/// A saved pressure solve, as in the solves/ of a bake with `audit` (docs/audit.md).
void save_solve(const std::filesystem::path& path, const SolveSnapshot& solve);
SolveSnapshot load_solve(const std::filesystem::path& path);
/// Its A and its b, in Matrix Market form.
void save_matrix(const std::filesystem::path& path, const SolveSnapshot& solve);
void save_rhs(const std::filesystem::path& path, const SolveSnapshot& solve);

struct Example {
  std::string_view name;
  /// One line.
  std::string_view summary;
  /// For `parse_scene_file`.
  std::string_view text;
};

/// The built-in scenes. The first is the default.
std::vector<Example> examples();

/// What to do if the folder already holds a bake. Files that Upwell did not write are never moved or replaced.
enum class EarlierBake {
  refuse,
  overwrite,
  /// Move it to "<folder>.previous", in place of the bake there.
  keep_as_previous,
  /// Go on from its checkpoint, or from frame 0 if it has none. The scene's physics and input files must be the same.
  resume,
};

struct BakeOptions {
  std::filesystem::path folder;
  EarlierBake earlier = EarlierBake::refuse;
  WorldOptions world;
  /// Checks a solve of each frame into audit.csv, and saves those that are capped or faulty in solves/.
  bool audit = false;
  /// Called on the baking thread, once a frame is simulated.
  std::function<void(int frame, const FrameStats& stats)> on_frame;
  std::function<void(const std::string& warning)> on_warning;
};

struct BakeResult {
  /// Frames on disk, frame 0 included.
  int frames = 0;
  bool interrupted = false;
  Profile profile;
  /// With `audit`: the solves checked, and those among them that were wrong.
  int audited_solves = 0;
  int failed_audits = 0;
  /// With `EarlierBake::resume`: the frames that were there already, and are a part of `frames`.
  int kept_frames = 0;
};

/// Simulates a scene to its end, and writes each frame while the next is simulated (docs/bakes.md). However it ends,
/// the folder holds only whole files and whole rows. A stop ends it with a checkpoint.
BakeResult bake(const SceneFile& file, const BakeOptions& options, const std::stop_token& stop = {});

/// One moment of a scene, as a bake holds it and a `Renderer` draws it. What is not needed may be empty.
struct Frame {
  SurfaceMesh surface;
  Particles particles;
  /// In the scene's order. If empty, they stand as at time 0.
  std::vector<SolidState> solids;
  Whitewater whitewater;
};

/// What to read of a frame.
struct FrameParts {
  bool surface = true;
  bool particles = false;
  /// Only if the bake has any, so `has` and `require` pass over it.
  bool whitewater = true;
};

/// The frames that a bake had when it was opened. All of this throws an `InputError` for files that are missing or
/// damaged.
class BakeReader {
 public:
  /// The overrides may change only how the scene looks.
  explicit BakeReader(std::filesystem::path folder, const Overrides& overrides = {});

  const std::filesystem::path& folder() const { return folder_; }
  /// Its `output.surface`, `output.particles` and `whitewater.enabled` say whether any frame has those, whatever
  /// scene.toml says.
  const Scene& scene() const { return scene_; }
  /// Frame 0 included.
  int frames() const { return static_cast<int>(stats_.size()); }
  /// For each frame: `time`, `volume`, `max_speed`, `pressure_iterations` and `step_seconds`.
  const std::vector<FrameStats>& stats() const { return stats_; }

  /// Whether the files of these parts are there for a frame.
  bool has(int frame, const FrameParts& parts) const;
  /// Throws unless each of these parts is there for some frame, or for all from `first` to `last`.
  void require(const FrameParts& parts) const;
  void require(int first, int last, const FrameParts& parts) const;
  /// Solids come without their velocities.
  Frame read(int frame, const FrameParts& parts = {}) const;

 private:
  std::filesystem::path folder_;
  Scene scene_;
  std::vector<FrameStats> stats_;
  std::vector<SolidState> first_solids_;
  /// By frame and solid.
  std::map<std::pair<int, int>, std::pair<Vec3, Quaternion>> poses_;
};

}  // namespace upwell
