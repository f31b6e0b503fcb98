/// `upwell::io`: bakes as OpenVDB, VTK, OBJ and USD, for other programs (docs/export.md).
#pragma once

#include <optional>
#include <set>

#include "upwell/io.hpp"

namespace upwell {

/// Whether this build has OpenVDB, and can load it. It is loaded by the first call that needs it.
bool has_vdb();

/// The level set `surface`, and `vel` in m/s within three voxels of it. The same mesh gives the same bytes. The file
/// appears only once it is whole. These throw an `InputError` or an `OutputError`.
void save_vdb(const std::filesystem::path& path, const SurfaceMesh& surface, double voxel_size);
/// With `vel` all through the liquid too, as the mean of the particles within `reach` metres: a simulation cell's side.
void save_vdb(const std::filesystem::path& path, const SurfaceMesh& surface, double voxel_size,
              const Particles& particles, double reach);
/// The side of a cell of the scene's mesh, which is the voxel size that suits it.
double voxel_size_of(const Scene& scene);

enum class ExportFormat { vdb, vtk, obj, usd };

/// By their names, which are also those of their folders.
const std::map<std::string, ExportFormat>& export_formats();

/// The frames of a bake that an export holds.
struct ExportedFrames {
  int first = 0;
  int last = 0;
  /// The number that `first` gets.
  int first_number = 0;
  bool surface = false;
  bool particles = false;

  int number_of(int frame) const { return frame - first + first_number; }
};

struct ExportOptions {
  /// Gets a folder for each format. Files that Upwell did not write are never replaced or removed.
  std::filesystem::path folder;
  std::set<ExportFormat> formats;
  int first_frame = 0;
  /// By default the last that there is.
  std::optional<int> last_frame;
  /// The number that the first of them gets. By default it keeps its own.
  std::optional<int> first_number;
  /// Whether a bake's particles are used, if it has any.
  bool particles = true;
  /// By default `voxel_size_of` the scene.
  std::optional<double> voxel_size;
  /// The library has no USD of its own, and the Python package gives this. It writes a whole stage to `path`, or
  /// throws. Naming the file, and removing it after a failure, are done for it.
  std::function<void(const std::filesystem::path& path, const ExportedFrames& frames)> write_usd;
  /// Called once a frame is written in all formats but USD, with the bake's numbers.
  std::function<void(int frame, int last_frame)> on_frame;
  std::function<void(const std::string& warning)> on_warning;
};

struct ExportResult {
  int frames = 0;
  /// Then the finished frames are kept, but there is no new time series or stage.
  bool interrupted = false;
  /// What to open: each sequence's first file, each time series, and the stage.
  std::vector<std::filesystem::path> files;
};

/// Holds one frame in memory at a time. Exports of other frames may write into the folder meanwhile, as on a render
/// farm. One of all frames removes the frames that earlier exports left beside its own.
ExportResult export_bake(const BakeReader& bake, const ExportOptions& options, const std::stop_token& stop = {});

}  // namespace upwell
