#include <fmt/format.h>

#include <future>

#include "io/bake/file_list.hpp"
#include "io/bake/frame_ranges.hpp"
#include "render/moment.hpp"
#include "render/video.hpp"
#include "upwell/render.hpp"

namespace upwell {
namespace {

using render::frame_name;

constexpr const char* whole_video = "video.mp4";

/// Several may write frames into one folder at once, as on a render farm.
class Reel {
 public:
  /// Changes nothing yet. `final_frame` is the last that the scene or bake has.
  Reel(const FilmOptions& options, int final_frame)
      : options_(options),
        last_(io::last_of_range(options.first_frame, options.last_frame, final_frame)),
        video_name_(options.first_frame == 0 && last_ == final_frame
                        ? whole_video
                        : fmt::format("video_{:04}-{:04}.mp4", options.first_frame, last_)),
        list_(io::list_of_pictures(options.folder)) {
    if (options.folder.empty()) throw InputError("the pictures' folder has no name; give one with --out");
    if (options.last_frame > final_frame) warn(fmt::format("the last frame is {}, so the pictures end there", last_));
    std::vector<std::string> names{video_name_};
    for (int frame = options.first_frame; frame <= last_ && !options.video_only; ++frame)
      names.push_back(frame_name(frame));
    list_.require_free(names);
  }

  int last() const { return last_; }

  void warn(const std::string& text) const {
    if (options_.on_warning) options_.on_warning(text);
  }

  /// `draw(frame)` returns no picture if it was stopped.
  template <class Draw>
  FilmResult shoot(double fps, const std::stop_token& stop, const Draw& draw) const {
    FilmResult result;
    // Its destructor waits, so the frame being written is finished however this function is left.
    std::future<void> writing;
    for (int frame = options_.first_frame; frame <= last_ && !stop.stop_requested(); ++frame) {
      std::optional<Picture> picture = draw(frame);
      if (!picture) break;
      if (writing.valid()) writing.get();
      writing = std::async(std::launch::async, &Reel::save, this, frame, std::move(*picture));
      ++result.frames;
      if (options_.on_frame) options_.on_frame(frame, last_);
    }
    if (writing.valid()) writing.get();
    if (result.frames > 1 && !encode(fps, stop, result))
      warn("there is no video, because ffmpeg is not installed; the frames are kept");
    const std::filesystem::path whole = options_.folder / whole_video;
    if (result.frames > 0 && result.video != whole && io::is_taken(whole))
      warn(fmt::format("{} is from an earlier run, and does not show the new frames; make it again with --video-only",
                       whole.string()));
    result.interrupted = stop.stop_requested() && result.video.empty();
    return result;
  }

  FilmResult splice(double fps, const std::stop_token& stop) const {
    const std::vector<int> missing = io::frames_where(
        options_.first_frame, last_, [this](int frame) { return !io::is_taken(options_.folder / frame_name(frame)); });
    if (!missing.empty()) {
      throw InputError(fmt::format("{} has no picture of {}; draw what is missing, or choose others with --frames",
                                   options_.folder.string(), io::describe_frames(missing)));
    }
    FilmResult result;
    if (!encode(fps, stop, result)) throw OutputError("cannot make a video, because ffmpeg is not installed");
    result.interrupted = result.video.empty();
    return result;
  }

 private:
  void save(int frame, const Picture& picture) const {
    const std::shared_ptr<void> turn = list_.hold(frame_name(frame));
    save_png(list_.claim(frame_name(frame)), picture);
  }

  /// Returns false if there is no ffmpeg. After a stop, the result gets no video.
  bool encode(double fps, const std::stop_token& stop, FilmResult& result) const {
    if (stop.stop_requested()) return true;
    try {
      const std::shared_ptr<void> turn = list_.hold(video_name_);
      if (!render::encode_video(options_.folder, video_name_, options_.first_frame, last_, fps)) return false;
      // Only now, or a video that the user makes for want of ffmpeg would pass for ours.
      const std::filesystem::path path = list_.claim(video_name_);
      io::finish_file(path);
      result.video = path;
    } catch (const OutputError&) {
      // Ctrl-C reaches ffmpeg too.
      if (!stop.stop_requested()) throw;
    }
    return true;
  }

  const FilmOptions& options_;
  int last_;
  std::string video_name_;
  io::FileList list_;
};

}  // namespace

FilmResult film(const Scene& scene, const FilmOptions& options, const std::stop_token& stop) {
  validate(scene);
  const Reel reel(options, scene.time.last_frame());
  if (options.video_only) return reel.splice(scene.time.fps, stop);
  WorldOptions simulating = options.world;
  if (simulating.backend == BackendKind::cpu) simulating.device.reset();
  World world(scene, simulating, stop);
  for (const std::string& warning : world.warnings()) reel.warn(warning);
  Renderer renderer = world.device().backend == "vulkan" ? Renderer(world) : Renderer(scene, options.world);
  int reached = 0;
  FilmResult result = reel.shoot(scene.time.fps, stop, [&](int frame) -> std::optional<Picture> {
    for (; reached < frame; ++reached) {
      if (world.advance(scene.time.frame_seconds(), stop).interrupted) return std::nullopt;
    }
    return renderer.render(world);
  });
  if (const std::uint64_t capped = world.profile().capped_solves; capped > 0) {
    reel.warn(
        fmt::format("{} solves were capped; raise solver.max_iterations or, for viscosity, shorten time.step", capped));
  }
  return result;
}

FilmResult film(const BakeReader& bake, const FilmOptions& options, const std::stop_token& stop) {
  const Scene& scene = bake.scene();
  const Reel reel(options, bake.frames() - 1);
  const FrameParts parts = render::parts_drawn(render::draws_particles(scene.render));
  if (!options.video_only) bake.require(options.first_frame, reel.last(), parts);
  if (bake.frames() <= scene.time.last_frame()) {
    reel.warn(
        fmt::format("the bake is unfinished: it has {} of its {} frames", bake.frames(), scene.time.last_frame() + 1));
  }
  if (options.video_only) return reel.splice(scene.time.fps, stop);
  Renderer renderer(scene, options.world);
  return reel.shoot(scene.time.fps, stop, [&](int frame) { return renderer.render(bake.read(frame, parts)); });
}

}  // namespace upwell
