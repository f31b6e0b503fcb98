/// `upwell::render`: pictures and videos, traced by Vulkan compute shaders. It needs no display, and lavapipe will do.
#pragma once

#include <cstdint>
#include <optional>

#include "upwell/io.hpp"
#include "upwell/report.hpp"

namespace upwell {

struct Picture {
  int width = 0;
  int height = 0;
  /// Red, green, blue and an alpha of 255, in sRGB, row by row from the top.
  std::vector<std::uint8_t> pixels;
};

/// The file appears only once it is whole. Throws an `OutputError`.
void save_png(const std::filesystem::path& path, const Picture& picture);

/// Draws one scene, as its `camera` and `render` say. Drawing never changes a simulation. Call it from one thread at a
/// time.
class Renderer {
 public:
  /// On the Vulkan device that `options.device` names, or else the best. Throws an `InputError` if there is none.
  explicit Renderer(const Scene& scene, const WorldOptions& options = {});
  /// On the world's device if it has one, and its liquid then stays there.
  explicit Renderer(const World& world);
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// In place of the scene's.
  void set_camera(const Camera& camera);
  void set_options(const RenderOptions& options);

  /// The world or the frame must be of this renderer's scene.
  Picture render(const World& world);
  Picture render(const Frame& frame);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

struct FilmOptions {
  /// Gets 0000.png and so on, and the video. Files that Upwell did not write are never replaced.
  std::filesystem::path folder;
  int first_frame = 0;
  /// By default the last that there is.
  std::optional<int> last_frame;
  /// For the simulation, if there is one. Its `device` also draws.
  WorldOptions world;
  /// Called once a frame is drawn.
  std::function<void(int frame, int last_frame)> on_frame;
  std::function<void(const std::string& warning)> on_warning;
  /// Draws and simulates nothing, and makes the video of the frames that the folder has, such as a render farm's.
  bool video_only = false;
};

struct FilmResult {
  /// Those drawn.
  int frames = 0;
  bool interrupted = false;
  /// Empty for a single frame, after an interruption, and without ffmpeg, which also gives a warning.
  std::filesystem::path video;
};

/// Writes PNG frames, and an MP4 through the `ffmpeg` on the path. The first simulates the scene as it goes.
FilmResult film(const Scene& scene, const FilmOptions& options, const std::stop_token& stop = {});
FilmResult film(const BakeReader& bake, const FilmOptions& options, const std::stop_token& stop = {});

/// For `ReportOptions`. It opens a device for its first picture, and then serves only that bake.
Painter report_painter(const WorldOptions& options = {});

}  // namespace upwell
