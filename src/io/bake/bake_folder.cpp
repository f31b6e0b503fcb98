#include "io/bake/bake_folder.hpp"

#include <fmt/format.h>

#include "io/bake/file_list.hpp"
#include "io/bake/folder_lock.hpp"
#include "io/flush.hpp"

namespace upwell::io {
namespace {

FileList files_of(const fs::path& folder) { return list_of_bake(folder); }

bool holds_bake(const fs::path& folder) { return is_taken(files_of(folder).path()); }

FileList pictures_of(const fs::path& folder) { return list_of_pictures(folder / "render"); }

void remove_bake(const fs::path& folder) {
  // Without a bake, pictures are of a scene that was drawn as it ran.
  if (holds_bake(folder) && is_taken(pictures_of(folder).path())) {
    pictures_of(folder).remove_files();
    std::error_code not_empty;
    if (!fs::is_symlink(folder / "render")) fs::remove(folder / "render", not_empty);
  }
  files_of(folder).remove_files();
}

void move_bake(const fs::path& from, const fs::path& to) {
  remove_bake(to);
  files_of(from).move_files(files_of(to));
  if (is_taken(pictures_of(from).path())) pictures_of(from).move_files(pictures_of(to));
}

}  // namespace

BakeFolder::BakeFolder(const fs::path& folder, EarlierBake earlier, std::vector<std::string> planned)
    : folder_(folder.has_filename() ? folder : folder.parent_path()), earlier_(earlier), planned_(std::move(planned)) {
  if (folder.empty()) throw InputError("the bake's folder has no name; give one with --out");
  resumed_ = earlier_ == EarlierBake::resume && holds_bake(folder_);
  if (resumed_) on_disk([this] { lock(); });
  require_room();
}

void BakeFolder::require_room() const {
  if (holds_bake(folder_) && (earlier_ == EarlierBake::refuse || (earlier_ == EarlierBake::resume && !resumed_))) {
    throw InputError(
        fmt::format("{} already holds a bake; go on with it with --resume, replace it with --overwrite, or choose "
                    "another folder with --out",
                    folder_.string()));
  }
  files_of(folder_).require_free(planned_);
  if (holds_bake(folder_) && earlier_ == EarlierBake::keep_as_previous) {
    for (const auto list : {files_of, pictures_of}) {
      const std::set<std::string> names = list(folder_).names();
      if (is_taken(list(folder_).path())) list(previous_path()).require_free(std::vector(names.begin(), names.end()));
    }
  }
}

void BakeFolder::lock() {
  lock_ = try_to_lock(folder_);
  if (lock_) return;
  throw InputError(
      fmt::format("another run is baking into {}; wait for it, or choose another folder with --out", folder_.string()));
}

void BakeFolder::open() {
  if (resumed_) {
    listed_ = files_of(folder_).names();
    return;
  }
  on_disk([this] {
    fs::create_directories(folder_);
    lock();
    require_room();  // Another run may have come and gone while this one was being set up.
    if (holds_bake(folder_) && earlier_ == EarlierBake::keep_as_previous) move_bake(folder_, previous_path());
    remove_bake(folder_);
  });
  write_file(files_of(folder_).path(), "");
}

void BakeFolder::claim(const std::vector<std::string>& names) {
  bool list_grew = false;
  for (const std::string& name : names) {
    unflushed_.insert({path_of(name), path_of(name).parent_path()});
    on_disk([&] { fs::create_directories(path_of(name).parent_path()); });
    if (!listed_.insert(name).second) continue;
    files_of(folder_).claim(name);
    list_grew = true;
  }
  if (list_grew) flush_to_disk(files_of(folder_).path());
}

fs::path BakeFolder::claim(const std::string& name) {
  claim(std::vector{name});
  return path_of(name);
}

void BakeFolder::append(const std::string& name, std::string_view lines) {
  if (lines.empty()) return;
  append_lines(path_of(name), lines);
  unflushed_.insert(path_of(name));
}

void BakeFolder::write_durably(const std::string& name, std::string_view bytes) {
  write_file_durably(claim(name), bytes);
}

void BakeFolder::flush() {
  // The user may already have moved a frame away.
  for (const fs::path& path : std::exchange(unflushed_, {})) {
    if (is_taken(path)) flush_to_disk(path);
  }
}

bool BakeFolder::remove_leftover(const std::string& name) {
  if (!listed_.contains(name)) return false;
  discard_unfinished(path_of(name));
  on_disk([&] { fs::remove(path_of(name)); });
  return true;
}

}  // namespace upwell::io
