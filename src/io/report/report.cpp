#include "upwell/report.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/utf8_path.hpp"
#include "io/bake/bake_reader.hpp"
#include "io/bake/frame_ranges.hpp"
#include "io/bake/surface_folder.hpp"
#include "io/report/gallery.hpp"
#include "io/report/page.hpp"

namespace upwell {
namespace io {
namespace {

constexpr const char* page_name = "report.html";
constexpr int most_pictures = 100;

void require_replaceable(const fs::path& file) {
  if (!file.has_filename() || fs::is_directory(file))
    throw InputError(fmt::format("{} is a folder; give --out a file's name, such as report.html", file.string()));
  std::string opening(page_opening.size(), '\0');
  if (fs::is_regular_file(file)) std::ifstream(file, std::ios::binary).read(opening.data(), std::ssize(opening));
  if (!is_taken(file) || opening == page_opening) return;
  throw InputError(fmt::format(
      "{} is in the way, and is no report of Upwell's; move it, or choose another file with --out", file.string()));
}

/// Under its usual name, it is one of the bake's files, and is moved or removed with them.
void save_page(const fs::path& bake, const fs::path& file, const std::string& html) {
  const FileList list = list_of_bake(bake);
  std::shared_ptr<void> turn;
  if (file == bake / page_name && is_taken(list.path())) {
    turn = list.hold(page_name);
    list.claim(page_name);
  }
  if (file.has_parent_path()) on_disk([&file] { fs::create_directories(file.parent_path()); });
  write_file(file, html);
}

}  // namespace
}  // namespace io

ReportResult write_report(const std::filesystem::path& bake, const ReportOptions& options,
                          const std::stop_token& stop) {
  if (options.pictures < 0 || options.pictures > io::most_pictures)
    throw InputError(fmt::format("pictures: is {}, but must be from 0 to {}", options.pictures, io::most_pictures));
  io::require_bake(bake);
  ReportResult result{options.file.empty() ? bake / io::page_name : options.file};
  io::require_replaceable(result.file);

  const SceneFile file = read_scene_file(bake / "scene.toml");
  const Scene& scene = file.scene();
  io::Records records = io::read_records(bake, scene, stop);
  if (const auto others = io::frames_meshed_otherwise(bake, records.frames, scene, scene.surface); !others.empty()) {
    records.gaps.push_back(
        fmt::format("the surface of {} was meshed with other settings than the scene's", io::describe_frames(others)));
  }
  io::Page page{utf8_text(std::filesystem::canonical(bake).filename()), file.text()};
  if (records.frames > 0 && options.pictures > 0) page.gallery = io::gallery_html(bake, options, records.gaps, stop);
  result.interrupted = stop.stop_requested();
  if (result.interrupted) return result;
  if (options.on_warning) std::ranges::for_each(records.gaps, options.on_warning);
  io::save_page(bake, result.file, io::page_html(page, scene, records));
  return result;
}

}  // namespace upwell
