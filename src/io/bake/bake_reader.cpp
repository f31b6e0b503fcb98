#include "io/bake/bake_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/bake/file_list.hpp"
#include "io/bake/frame_ranges.hpp"
#include "io/bake/ply.hpp"
#include "io/csv/csv_numbers.hpp"
#include "io/csv/csv_table.hpp"
#include "scene/kinematics.hpp"
#include "scene/limits.hpp"
#include "upwell/io.hpp"

namespace upwell {
namespace io {
namespace {

/// What a frame may have a file of.
struct FramePart {
  bool FrameParts::*wanted;
  bool OutputOptions::*written;
  const char* name;
};

constexpr std::array frame_parts{FramePart{&FrameParts::surface, &OutputOptions::surface, "surface"},
                                 FramePart{&FrameParts::particles, &OutputOptions::particles, "particles"}};

bool has_file(const fs::path& folder, const FramePart& part, int frame) {
  return is_taken(folder / frame_file(part.name, frame));
}

std::string how_to_get(const FramePart& part, bool has_particles) {
  if (part.wanted == &FrameParts::surface && has_particles)
    return "make it from the particles with `upwell surface`, or for a picture choose the style blobs or sprites";
  return fmt::format(
      "bake it with --set output.{}=true{}", part.name,
      part.wanted == &FrameParts::particles ? ", which meshing again and the styles that draw particles need" : "");
}

/// Calls `take` with the numbers in the named columns of each row. A spreadsheet may have saved the table again.
void read_table(const fs::path& path, const std::vector<std::string>& names,
                const std::function<void(const std::vector<double>&)>& take) {
  if (!is_taken(path)) throw InputError(fmt::format("{} is missing", path.string()));
  try {
    CsvTable table(path);
    const std::vector<std::size_t> columns = table.columns(names);
    CsvNumbers numbers(table.separator(), std::pow(limits::magnitude, 3));  // A volume may be that large.
    CsvRow row;
    for (std::vector<double> values(names.size()); table.next(row); take(values)) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (columns[i] >= row.cells.size()) refuse_cell(row.line, columns[i], "is missing");
        values[i] = numbers.read(row.cells[columns[i]], row.line, columns[i]);
      }
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is damaged: {}", path.string(), error.what()));
  }
}

int whole_number(double value, double end, const char* what) {
  if (value >= 0 && value < end && value == std::floor(value)) return static_cast<int>(value);
  throw InputError(fmt::format("there is no {} {}", what, value));
}

void require_only_looks(const Overrides& overrides) {
  for (const std::string& assignment : overrides) {
    std::string key = assignment.substr(0, assignment.find('='));
    std::erase(key, ' ');
    const std::string table = key.substr(0, key.find_first_of(".["));
    const std::string last = key.substr(key.rfind('.') + 1);
    if (table == "camera" || table == "render" ||
        ((table == "solid" || table == "material") && (last == "look" || last == "color")) ||
        (table == "material" && (last == "absorption" || last == "refractive_index"))) {
      continue;
    }
    throw InputError(fmt::format(
        "--set {}: a bake is already simulated, so only camera, render, material.absorption, material.refractive_index "
        "and the look and color of the material and of solids can change; for this, use the bake's scene.toml",
        assignment));
  }
}

}  // namespace

void require_bake(const fs::path& folder) {
  for (const char* name : {"scene.toml", "frames.csv"}) {
    if (fs::exists(folder / name)) continue;
    throw InputError(fmt::format("{} is no bake, since it has no {}; give the folder that `upwell run` wrote",
                                 folder.string(), name));
  }
}

}  // namespace io

BakeReader::BakeReader(std::filesystem::path folder, const Overrides& overrides) : folder_(std::move(folder)) {
  io::require_bake(folder_);
  io::require_only_looks(overrides);
  scene_ = load_scene(folder_ / "scene.toml", overrides);
  io::read_table(folder_ / "frames.csv",
                 {"frame", "time", "volume", "max_speed", "pressure_iterations", "step_seconds"},
                 [this](const std::vector<double>& row) {
                   if (row[0] != frames()) throw InputError(fmt::format("frame {} is not in its place", frames()));
                   stats_.push_back({.time = row[1],
                                     .volume = row[2],
                                     .max_speed = row[3],
                                     .pressure_iterations = io::whole_number(row[4], 1e9, "iteration"),
                                     .step_seconds = row[5]});
                 });
  if (stats_.empty()) throw InputError(fmt::format("the bake in {} has no frame yet", folder_.string()));
  for (const io::FramePart& part : io::frame_parts) {
    bool& any = scene_.output.*part.written = false;
    for (int frame = 0; frame < frames() && !any; ++frame) any = io::has_file(folder_, part, frame);
  }
  scene_.whitewater.enabled &= std::filesystem::exists((folder_ / io::frame_file("whitewater", 0)).parent_path());

  const Kinematics kinematics(scene_);
  for (int i = 0; i < std::ssize(scene_.solids); ++i) {
    const Rigid pose = kinematics.solid_pose(i, 0);
    first_solids_.push_back({to_vec3(pose.position), to_quaternion(pose.rotation), {}, {}, kinematics.moves(i)});
  }
  if (std::ranges::none_of(first_solids_, &SolidState::moves)) return;
  io::read_table(folder_ / "poses.csv", {"frame", "solid", "x", "y", "z", "qx", "qy", "qz", "qw"},
                 [this](const std::vector<double>& row) {
                   const std::pair key(io::whole_number(row[0], limits::frames + 1, "frame"),
                                       io::whole_number(row[1], static_cast<double>(first_solids_.size()), "solid"));
                   poses_[key] = {{row[2], row[3], row[4]}, {row[5], row[6], row[7], row[8]}};
                 });
}

bool BakeReader::has(int frame, const FrameParts& parts) const {
  return frame >= 0 && frame < frames() && std::ranges::all_of(io::frame_parts, [&](const io::FramePart& part) {
           return !(parts.*part.wanted) || io::has_file(folder_, part, frame);
         });
}

void BakeReader::require(const FrameParts& parts) const {
  for (const io::FramePart& part : io::frame_parts) {
    if (parts.*part.wanted && !(scene_.output.*part.written)) require(0, frames() - 1, parts);
  }
}

void BakeReader::require(int first, int last, const FrameParts& parts) const {
  if (first < 0 || last >= frames()) {
    throw InputError(fmt::format("the bake in {} has frames 0 to {}, and no frame {}", folder_.string(), frames() - 1,
                                 first < 0 ? first : last));
  }
  for (const io::FramePart& part : io::frame_parts) {
    if (!(parts.*part.wanted)) continue;
    const auto has_it = [&](int frame) { return io::has_file(folder_, part, frame); };
    const std::vector<int> missing = io::frames_where(first, last, std::not_fn(has_it));
    if (missing.empty()) continue;
    const std::vector<int> present = io::frames_where(0, frames() - 1, has_it);
    const std::string remedy = io::how_to_get(part, has(missing.front(), {.surface = false, .particles = true}));
    if (present.empty())
      throw InputError(fmt::format("the bake in {} has no {}; {}", folder_.string(), part.name, remedy));
    throw InputError(
        fmt::format("the bake in {} has no {} for {}, only for {}; choose among those with --frames, or {}",
                    folder_.string(), part.name, io::describe_frames(missing), io::describe_frames(present), remedy));
  }
}

Frame BakeReader::read(int frame, const FrameParts& parts) const {
  require(frame, frame, parts);
  Frame found{.solids = first_solids_};
  for (int i = 0; i < std::ssize(found.solids); ++i) {
    if (!found.solids[i].moves) continue;
    const auto pose = poses_.find({frame, i});
    if (pose == poses_.end()) {
      throw InputError(fmt::format("{} is damaged: it has no row for solid {} in frame {}",
                                   (folder_ / "poses.csv").string(), i, frame));
    }
    std::tie(found.solids[i].position, found.solids[i].rotation) = pose->second;
  }
  if (parts.surface) found.surface = io::read_surface(folder_ / io::frame_file("surface", frame));
  if (parts.particles) found.particles = io::read_particles(folder_ / io::frame_file("particles", frame));
  if (parts.whitewater && scene_.whitewater.enabled)
    found.whitewater = io::read_whitewater(folder_ / io::frame_file("whitewater", frame));
  return found;
}

}  // namespace upwell
