#include "upwell/remesh.hpp"

#include <fmt/format.h>

#include <future>

#include "io/bake/frame_ranges.hpp"
#include "io/bake/interior.hpp"
#include "io/bake/ply.hpp"
#include "io/bake/surface_folder.hpp"
#include "io/export/export_folder.hpp"
#include "world/particle_mesher.hpp"

namespace upwell {
namespace io {
namespace {

constexpr FrameParts only_particles{.surface = false, .particles = true, .whitewater = false};

void require_only_surface(const Overrides& overrides) {
  for (const std::string& assignment : overrides) {
    std::string table = assignment.substr(0, assignment.find_first_of(".="));
    std::erase(table, ' ');
    if (table == "surface") continue;
    throw InputError(fmt::format(
        "--set {}: meshing again can change only surface.detail, surface.smoothing and surface.overlap; for "
        "this, run the bake's scene.toml",
        assignment));
  }
}

class Remesh {
 public:
  Remesh(const fs::path& bake, const RemeshOptions& options)
      : bake_(bake),
        options_(options),
        reader_(bake),
        frames_(chosen_frames()),
        folder_(bake, options.folder, options.overrides, frames_),
        mesher_(folder_.scene(), options.world) {}

  RemeshResult run(const std::stop_token& stop) {
    if (stop.stop_requested()) return {.interrupted = true};
    folder_.open();
    RemeshResult result{.frames = mesh_frames(stop)};
    result.interrupted = result.frames < std::ssize(frames_);
    const std::vector<int> others = folder_.settle();
    result.uniform = others.empty();
    if (!result.uniform && result.frames > 0) {
      warn(fmt::format("{} now mixes surface settings; its scene.toml gets the new ones once they are also used for {}",
                       folder_.path().string(), describe_frames(others)));
    }
    if (result.frames > 0) note_what_is_outdated(frames_[result.frames - 1]);
    return result;
  }

 private:
  std::vector<int> chosen_frames() const {
    reader_.require(only_particles);
    const int first = options_.first_frame;
    const int last = last_of_range(first, options_.last_frame, reader_.frames() - 1);
    if (options_.last_frame > last) warn(fmt::format("the last frame is {}, so the meshes end there", last));
    const auto has = [this](int frame) { return reader_.has(frame, only_particles); };
    std::vector<int> frames = frames_where(first, last, has);
    if (frames.empty()) reader_.require(first, last, only_particles);
    if (const std::vector<int> without = frames_where(first, last, std::not_fn(has)); !without.empty())
      warn(fmt::format("the bake has no particles for {}, so nothing changes there", describe_frames(without)));
    return frames;
  }

  /// Writes each while the next is meshed, and returns their number.
  int mesh_frames(const std::stop_token& stop) const {
    int count = 0;
    // Its destructor waits, so the frame being written is finished however this function is left.
    std::future<void> writing;
    for (; count < std::ssize(frames_) && !stop.stop_requested(); ++count) {
      SurfaceMesh mesh = mesh_of(frames_[count]);
      if (writing.valid()) writing.get();
      writing = std::async(std::launch::async, &SurfaceFolder::write, &folder_, frames_[count], std::move(mesh));
      if (options_.on_frame) options_.on_frame(frames_[count], frames_.back());
    }
    if (writing.valid()) writing.get();
    return count;
  }

  SurfaceMesh mesh_of(int number) const {
    const Frame frame = reader_.read(number, only_particles);
    const bool band = has_band(folder_.scene().solver.adaptive);
    const SavedLiquid interior = band ? load_interior(bake_ / interior_file(number)) : SavedLiquid();
    try {
      return mesher_.mesh(frame.particles, interior, frame.solids);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("cannot mesh {}: {}", (bake_ / frame_file("particles", number)).string(), error.what()));
    }
  }

  void note_what_is_outdated(int last) const {
    for (const auto& [kind, ending] : {std::pair("render", "png"), std::pair("vdb", "vdb")}) {
      const fs::path folder = folder_.path() / kind;
      const std::vector<int> old = frames_where(frames_.front(), last, [&folder, ending = ending](int frame) {
        return is_taken(folder / fmt::format("{:04}.{}", frame, ending));
      });
      if (!old.empty())
        warn(fmt::format("{} still shows the earlier surface in {}", folder.string(), describe_frames(old)));
    }
    if (const fs::path exports = folder_.path() / "export"; is_taken(list_of_exports(exports).path()))
      warn(fmt::format("{} still has the earlier surface; export the bake again", exports.string()));
  }

  void warn(const std::string& text) const {
    if (options_.on_warning) options_.on_warning(text);
  }

  const fs::path& bake_;
  const RemeshOptions& options_;
  BakeReader reader_;
  std::vector<int> frames_;
  SurfaceFolder folder_;
  ParticleMesher mesher_;
};

}  // namespace
}  // namespace io

RemeshResult remesh(const std::filesystem::path& bake, const RemeshOptions& options, const std::stop_token& stop) {
  io::require_only_surface(options.overrides);
  return io::Remesh(bake, options).run(stop);
}

}  // namespace upwell
