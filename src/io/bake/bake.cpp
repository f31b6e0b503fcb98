#include <fmt/format.h>

#include <future>
#include <optional>

#include "io/bake/auditor.hpp"
#include "io/bake/file_list.hpp"
#include "io/bake/frame_files.hpp"
#include "io/bake/resume.hpp"
#include "io/bake/seams.hpp"
#include "io/bake/shortfalls.hpp"
#include "io/bake/tables.hpp"
#include "io/export/vdb.hpp"
#include "scene/messages.hpp"
#include "upwell/export.hpp"
#include "world/access.hpp"

namespace upwell {
namespace io {
namespace {

/// By name, each with its header. frames.csv is the first, since it vouches for the others.
std::vector<std::pair<std::string, std::string>> empty_tables(const Scene& scene) {
  return {{"frames.csv", frames_header(scene)},
          {"probes.csv", probes_header(scene)},
          {"bodies.csv", bodies_header()},
          {"poses.csv", poses_header()},
          {"loads.csv", loads_header()}};
}

std::vector<std::string> planned_files(const SceneFile& file, bool audit) {
  std::vector<std::string> names{"scene.toml", "report.json", Checkpoints::latest_name, Checkpoints::previous_name};
  for (const auto& [name, header] : empty_tables(file.scene())) names.push_back(name);
  for (const auto& [name, bytes] : file.inputs()) names.push_back(name);
  for (int frame = 0; frame <= file.scene().time.last_frame(); ++frame)
    std::ranges::move(frame_files(file.scene(), frame), std::back_inserter(names));
  if (audit) std::ranges::move(Auditor::planned_files(), std::back_inserter(names));
  return names;
}

class Bake {
 public:
  Bake(const SceneFile& file, const BakeOptions& options, const std::stop_token& stop)
      : file_(file),
        options_(options),
        folder_(options.folder, options.earlier, planned_files(file, options.audit)),
        checkpoints_(folder_, file.scene().output),
        world_(first_world(stop)) {}

  BakeResult run(const std::stop_token& stop) {
    if (!resumed_) {
      for (const std::string& warning : world_.warnings()) warn(warning);
    }
    // Stopped while it was being set up, a bake leaves the earlier one alone.
    if (stop.stop_requested()) return {.frames = result_.frames, .interrupted = true, .kept_frames = result_.frames};
    if (is_finished()) return leave_finished();
    start_folder();
    try {
      simulate(stop);
    } catch (const std::exception& error) {
      report_failure(error);
      throw;
    }
    write_report(result_.interrupted ? "interrupted" : "done");
    return result_;
  }

 private:
  const Scene& scene() const { return file_.scene(); }

  WorldOptions world_options() {
    WorldOptions world = options_.world;
    if (!options_.audit) return world;
    world.on_solve = [this](const SolveSnapshot& solve) {
      auditor_.take(solve);
      if (options_.world.on_solve) options_.world.on_solve(solve);
    };
    return world;
  }

  void archive(Archive& state) {
    state("frames", result_.frames);
    state("warnings", warnings_);
    shortfalls_.archive(state);
    state("audit", auditor_);
    state("device", device_);
  }

  World first_world(const std::stop_token& stop) {
    if (folder_.is_resumed()) resumed_ = resume(folder_, file_, world_options());
    if (!resumed_) return World(scene(), world_options(), stop);
    Archive saved = resumed_->checkpoint.bake();
    archive(saved);
    result_.kept_frames = result_.frames;
    if (scene().time.last_frame() + 1 < result_.frames) {
      refuse(scene(), "time.duration",
             fmt::format("ends at frame {}, but the bake in {} is at frame {} already; it can be made longer, but not "
                         "shorter than that",
                         scene().time.last_frame(), folder_.path().string(), result_.frames - 1));
    }
    if (!resumed_->damage.empty()) warn(resumed_->damage + "; going on from " + Checkpoints::previous_name);
    return std::move(resumed_->world);
  }

  bool has_done_report() const { return reports_done(folder_.path_of("report.json")); }

  bool is_finished() const {
    return resumed_ && !resumed_->is_previous && result_.frames > scene().time.last_frame() && has_done_report();
  }

  /// Its scene.toml and report.json go on saying how the frames were made.
  BakeResult leave_finished() {
    folder_.open();
    start_tables();
    warn_of_seams();
    result_.audited_solves = auditor_.solves();
    result_.failed_audits = auditor_.failures();
    result_.profile = world_.profile();
    return result_;
  }

  void start_folder() {
    const bool moves_unfinished = options_.earlier == EarlierBake::keep_as_previous &&
                                  is_taken(folder_.path_of(Checkpoints::latest_name)) && !has_done_report();
    folder_.open();
    // This is no news of the new bake, so its report leaves it out.
    if (moves_unfinished && options_.on_warning) {
      options_.on_warning(
          fmt::format("the unfinished bake in {0} has moved to {1}, where the next run replaces it; go on with it by "
                      "`upwell run {1} --resume`",
                      folder_.path().string(), folder_.previous_path().string()));
    }
    folder_.remove_leftover("report.json");
    for (const auto& [name, bytes] : file_.inputs()) folder_.write_durably(name, bytes);
    folder_.write_durably("scene.toml", file_.text());
    start_tables();
    if (resumed_ && resumed_->is_previous) checkpoints_.fall_back();
    warn_of_seams();
    device_ = world_.device().name;
  }

  void start_tables() {
    std::map<std::string, std::string> saved;
    if (resumed_) saved = resumed_->checkpoint.take_tables();
    for (const auto& [name, header] : empty_tables(world_.scene()))
      write_file(folder_.claim(name), saved.contains(name) ? saved[name] : header);
    if (auditor_.has_table()) write_file(folder_.claim(Auditor::table_name), saved[Auditor::table_name]);
  }

  void warn_of_seams() {
    if (!resumed_) return;
    if (device_ != world_.device().name && result_.frames <= scene().time.last_frame()) {
      warn(fmt::format("from frame {} on, the bake runs on {} and no longer on {}, so its rounding differs",
                       result_.frames, world_.device().name, device_));
    }
    for (const std::string& seam : output_seams(folder_, result_.frames, resumed_->scene, scene())) warn(seam);
  }

  FrameStats next_frame(int number, const std::stop_token& stop) {
    if (number == 0) return world_.stats();
    if (number == result_.kept_frames && world_.stats().interrupted) return WorldAccess::finish_advance(world_, stop);
    return world_.advance(scene().time.frame_seconds(), stop);
  }

  void simulate(const std::stop_token& stop) {
    const int last = scene().time.last_frame();
    // Its destructor waits, so what is being written is finished however this function is left.
    std::future<void> writing;
    const auto finish_writing = [&writing] {
      if (writing.valid()) writing.get();
    };
    for (int number = result_.frames; number <= last && !result_.interrupted; ++number) {
      FrameStats stats = next_frame(number, stop);
      result_.interrupted = stats.interrupted;
      if (!result_.interrupted) {
        for (const std::string& warning : shortfalls_.news(scene(), number, stats)) warn(warning);
        if (options_.on_frame) options_.on_frame(number, stats);
      }
      finish_writing();
      write_audits();
      const bool wants_checkpoint = result_.interrupted || number == last || checkpoints_.is_due(number);
      if (!result_.interrupted)
        writing =
            std::async(std::launch::async, &Bake::write_frame, this, FrameFiles(world_, number, std::move(stats)));
      if (!wants_checkpoint) continue;
      finish_writing();
      write_checkpoint();
      writing = std::async(std::launch::async, &Checkpoints::publish, &checkpoints_);
    }
    finish_writing();
    if (!result_.interrupted) remove_frames_after(last);
  }

  void write_frame(
      FrameFiles frame) {  // NOLINT(performance-unnecessary-value-param): this frees it once it is written.
    frame.write(folder_);
    ++result_.frames;
  }

  void write_checkpoint() {
    BakeExtras extras{[this](Archive& state) { archive(state); }};
    for (const auto& [name, header] : empty_tables(scene())) extras.tables.push_back(folder_.path_of(name));
    if (auditor_.has_table()) extras.tables.push_back(folder_.path_of(Auditor::table_name));
    checkpoints_.write(world_, extras);
  }

  /// A longer run that was killed may have left some.
  void remove_frames_after(int last) {
    for (bool found = true; found; ++last) {
      found = false;
      for (const std::string& name : any_frame_files(last + 1)) found |= folder_.remove_leftover(name);
    }
  }

  void write_audits() {
    if (options_.audit) {
      for (const std::string& warning : auditor_.flush(folder_)) warn(warning);
    }
    result_.audited_solves = auditor_.solves();
    result_.failed_audits = auditor_.failures();
  }

  void warn(const std::string& text) {
    warnings_.push_back(text);
    if (options_.on_warning) options_.on_warning(text);
  }

  void write_report(const std::string& status) {
    write_audits();
    result_.profile = world_.profile();
    write_file(folder_.claim("report.json"), report_json(world_.device(), result_, status, warnings_));
  }

  void report_failure(const std::exception& error) {
    warnings_.emplace_back(error.what());
    try {
      write_report("failed");
    } catch (const OutputError&) {
      // The disk may be what failed, and the first error is the one to pass on.
    }
  }

  const SceneFile& file_;
  const BakeOptions& options_;
  BakeFolder folder_;
  Checkpoints checkpoints_;
  Auditor auditor_;
  BakeResult result_;
  std::vector<std::string> warnings_;
  Shortfalls shortfalls_;
  /// The name of the one that the last frame ran on.
  std::string device_;
  std::optional<Resumed> resumed_;
  /// Last, since making it fills in the others.
  World world_;
};

}  // namespace
}  // namespace io

BakeResult bake(const SceneFile& file, const BakeOptions& options, const std::stop_token& stop) {
  if (file.scene().output.vdb) require_vdb("output.vdb");
  return io::Bake(file, options, stop).run(stop);
}

}  // namespace upwell
