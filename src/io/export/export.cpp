#include "upwell/export.hpp"

#include <fmt/format.h>

#include "io/bake/frame_ranges.hpp"
#include "io/export/export_folder.hpp"
#include "io/export/sequences.hpp"

namespace upwell {
namespace io {
namespace {

constexpr int highest_first_number = 100'000'000;

void warn(const ExportOptions& options, const std::string& text) {
  if (options.on_warning) options.on_warning(text);
}

/// An export without it would clear away an earlier export's meshes, which may be the last copy.
bool has_lost_its_surface(const BakeReader& bake) {
  return !bake.scene().output.surface && load_scene(bake.folder() / "scene.toml").output.surface;
}

/// Which of the surface and the particles all of the frames have. A resumed run may have changed its output.
void choose_parts(const BakeReader& bake, const ExportOptions& options, ExportedFrames& frames) {
  const auto first_without = [&](const FrameParts& part) {
    int frame = frames.first;
    while (frame <= frames.last && bake.has(frame, part)) ++frame;
    return frame;
  };
  const auto any_with = [&](const FrameParts& part) {
    int frame = frames.first;
    while (frame <= frames.last && !bake.has(frame, part)) ++frame;
    return frame <= frames.last;
  };
  const auto wants = [&options](ExportFormat format) { return options.formats.contains(format); };
  const FrameParts surface{.surface = true, .particles = false};
  const FrameParts particles{.surface = false, .particles = true};
  const bool takes_particles = options.particles && options.formats != std::set{ExportFormat::obj};
  frames.surface = first_without(surface) > frames.last;
  frames.particles = takes_particles && first_without(particles) > frames.last;
  if (!frames.surface) {
    const bool has_points = frames.particles || bake.scene().whitewater.enabled;
    const bool needs_it = !has_points || wants(ExportFormat::vdb) || wants(ExportFormat::obj);
    if (needs_it || any_with(surface) || has_lost_its_surface(bake)) bake.require(frames.first, frames.last, surface);
    if (bake.scene().output.surface) warn(options, "these frames have no surface, although others of the bake do");
  }
  if (takes_particles && !frames.particles && any_with(particles)) {
    warn(options, fmt::format("frame {} has no particles, so all are left out; choose other frames with --frames",
                              first_without(particles)));
  }
}

ExportedFrames choose_frames(const BakeReader& bake, const ExportOptions& options) {
  const int final_frame = bake.frames() - 1;
  ExportedFrames frames{options.first_frame, last_of_range(options.first_frame, options.last_frame, final_frame),
                        options.first_number.value_or(options.first_frame)};
  if (frames.first_number < 0 || frames.first_number > highest_first_number) {
    throw InputError(
        fmt::format("--first-number {}: give a number from 0 to {}", frames.first_number, highest_first_number));
  }
  choose_parts(bake, options, frames);
  const int planned = bake.scene().time.last_frame() + 1;
  if (options.last_frame > final_frame) {
    warn(options, fmt::format("the bake's last frame is {}, so the export ends there", final_frame));
  } else if (!options.last_frame && bake.frames() < planned) {
    warn(options, fmt::format("the bake is unfinished: it has {} of its {} frames", bake.frames(), planned));
  }
  return frames;
}

class Export {
 public:
  /// Changes nothing yet.
  Export(const BakeReader& bake, const ExportOptions& options)
      : bake_(bake),
        options_(options),
        frames_(choose_frames(bake, options)),
        sequences_(sequences_of(bake, frames_, options)),
        folder_(options.folder, planned_files()) {}

  ExportResult run(const std::stop_token& stop) const {
    ExportResult result;
    warn_of_whole_series();
    for (int frame = frames_.first; frame <= frames_.last && !sequences_.empty(); ++frame, ++result.frames) {
      if (stop.stop_requested()) return {.frames = result.frames, .interrupted = true};
      write_frame(frame);
    }
    for (const Sequence& sequence : sequences_) {
      if (sequence.series.empty()) result.files.push_back(options_.folder / sequence.file(frames_, frames_.first));
    }
    for (const std::string& name : series())
      save_series(result.files.emplace_back(folder_.claim(series_file(name))), name, sequences_, bake_, frames_);
    // Programs take all numbered files in a folder for one sequence. A stage stands alone.
    for (const auto& [name, format] : export_formats()) {
      if (is_whole() && format != ExportFormat::usd && options_.formats.contains(format)) folder_.remove_others(name);
    }
    if (options_.formats.contains(ExportFormat::usd)) result.files.push_back(write_stage());
    result.frames = frames_.last - frames_.first + 1;
    return result;
  }

 private:
  bool is_whole() const { return options_.first_frame == 0 && !options_.last_frame; }

  /// A file of all the frames names them, unless they are the whole bake, so that ranges can share a folder.
  std::string range() const {
    return is_whole() ? "" : fmt::format("_{:04}-{:04}", frames_.first_number, frames_.number_of(frames_.last));
  }
  std::string series_file(const std::string& name) const { return fmt::format("vtk/{}{}.pvd", name, range()); }
  std::string stage_file() const { return fmt::format("usd/liquid{}.usdc", range()); }

  std::set<std::string> series() const {
    std::set<std::string> names;
    for (const Sequence& sequence : sequences_) {
      if (!sequence.series.empty()) names.insert(sequence.series);
    }
    return names;
  }

  /// Nothing says how the export that wrote one numbered its frames.
  void warn_of_whole_series() const {
    if (is_whole()) return;
    std::set<std::string> outdated;
    for (const Sequence& sequence : sequences_) {
      const fs::path whole = options_.folder / fmt::format("vtk/{}.pvd", sequence.series);
      const auto is_there = [&](int frame) { return is_taken(options_.folder / sequence.file(frames_, frame)); };
      if (!sequence.series.empty() && is_taken(whole) && !frames_where(frames_.first, frames_.last, is_there).empty())
        outdated.insert(whole.string());
    }
    for (const std::string& whole : outdated)
      warn(options_,
           fmt::format("{} lists files that are now replaced, and is wrong unless they are numbered as before", whole));
  }

  std::vector<std::string> planned_files() const {
    std::vector<std::string> names;
    for (const Sequence& sequence : sequences_) {
      for (int frame = frames_.first; frame <= frames_.last; ++frame) names.push_back(sequence.file(frames_, frame));
    }
    for (const std::string& name : series()) names.push_back(series_file(name));
    if (options_.formats.contains(ExportFormat::usd)) names.push_back(stage_file());
    return names;
  }

  void write_frame(int number) const {
    const Frame frame = bake_.read(number, {.surface = frames_.surface, .particles = frames_.particles});
    for (const Sequence& sequence : sequences_) {
      if (sequence.still && number != frames_.first) continue;
      sequence.save(folder_.claim(sequence.file(frames_, number)), frame, bake_.stats()[number].time);
    }
    if (options_.on_frame) options_.on_frame(number, frames_.last);
  }

  fs::path write_stage() const {
    fs::path path = folder_.claim(stage_file());
    try {
      on_disk([&] { fs::remove(unfinished(path)); });
      options_.write_usd(unfinished(path), frames_);
      finish_file(path);
    } catch (...) {
      discard_unfinished(path);
      throw;
    }
    return path;
  }

  const BakeReader& bake_;
  const ExportOptions& options_;
  ExportedFrames frames_;
  std::vector<Sequence> sequences_;
  ExportFolder folder_;
};

}  // namespace
}  // namespace io

const std::map<std::string, ExportFormat>& export_formats() {
  static const std::map<std::string, ExportFormat> formats{
      {"vdb", ExportFormat::vdb}, {"vtk", ExportFormat::vtk}, {"obj", ExportFormat::obj}, {"usd", ExportFormat::usd}};
  return formats;
}

ExportResult export_bake(const BakeReader& bake, const ExportOptions& options, const std::stop_token& stop) {
  if (options.formats.empty()) {
    throw InputError(
        "choose a --format: usd for Blender or Houdini, vtk for ParaView, vdb for volumes, or obj for plain meshes");
  }
  if (options.formats.contains(ExportFormat::usd) && !options.write_usd)
    throw InputError("the C++ library does not write USD itself; use the Python package, or give `write_usd`");
  if (options.voxel_size && !options.formats.contains(ExportFormat::vdb))
    throw InputError("--voxel-size is only for --format vdb");
  return io::Export(bake, options).run(stop);
}

}  // namespace upwell
