#include "io/bake/bake_folder.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <fstream>
#include <iomanip>
#include <set>
#include <sstream>

namespace upwell::io {
namespace {

constexpr const char* list_name = "upwell-files.txt";

/// Whether anything has this name, be it a broken link.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool holds_bake(const fs::path& folder) { return is_taken(folder / list_name); }

/// The files of the bake in `folder`. A name that leads out of the folder is none of them.
std::set<std::string> listed_files(const fs::path& folder) {
  std::set<std::string> names;
  std::ifstream list(folder / list_name);
  for (std::string name; list >> std::quoted(name);) {
    const fs::path path = fs::path(name).lexically_normal();
    if (path.is_relative() && path.has_filename() && *path.begin() != ".." && path != ".") names.insert(name);
  }
  return names;
}

template <class Names>
void require_free(const fs::path& folder, const Names& names) {
  if (is_taken(folder) && !fs::is_directory(folder)) {
    throw InputError(fmt::format("{} is not a folder; choose another with --out", folder.string()));
  }
  const std::set<std::string> own = listed_files(folder);
  for (const std::string& name : names) {
    if (own.contains(name) || !is_taken(folder / name)) continue;
    throw InputError(
        fmt::format("{} is in the way, and is not listed as Upwell's; move it, or choose another folder with --out",
                    (folder / name).string()));
  }
}

void remove_bake(const fs::path& folder) {
  for (const std::string& name : listed_files(folder)) {
    fs::remove(folder / name);
    fs::remove(unfinished(folder / name));
    std::error_code not_empty;
    for (fs::path parent = fs::path(name).parent_path(); !parent.empty(); parent = parent.parent_path()) {
      if (!fs::is_symlink(folder / parent)) fs::remove(folder / parent, not_empty);
    }
  }
  fs::remove(folder / list_name);
}

void move_bake(const fs::path& from, const fs::path& to) {
  remove_bake(to);
  fs::create_directories(to);
  fs::copy_file(from / list_name, to / list_name);
  for (const std::string& name : listed_files(from)) {
    if (!is_taken(from / name)) continue;
    fs::create_directories((to / name).parent_path());
    fs::rename(from / name, to / name);
  }
}

/// Runs `work`, and reports what the file system refuses as an `OutputError`.
template <class Work>
void on_disk(const Work& work) {
  try {
    work();
  } catch (const fs::filesystem_error& error) {
    throw OutputError(fmt::format("cannot write {}: {}", error.path1().string(), error.code().message()));
  }
}

fs::path previous_of(const fs::path& folder) { return folder.string() + ".previous"; }

/// The system releases the lock however the process ends, so none is ever left behind.
std::shared_ptr<void> lock_folder(const fs::path& folder) {
  DIR* entries = opendir(folder.c_str());
  if (entries == nullptr) throw fs::filesystem_error("", folder, {errno, std::generic_category()});
  std::shared_ptr<void> lock(entries, closedir);
  if (flock(dirfd(entries), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format("another run is baking into {}; wait for it, or choose another folder with --out",
                                 folder.string()));
  }
  return lock;
}

}  // namespace

BakeFolder::BakeFolder(const fs::path& folder, EarlierBake earlier, std::vector<std::string> planned)
    : folder_(folder.has_filename() ? folder : folder.parent_path()), earlier_(earlier), planned_(std::move(planned)) {
  if (folder.empty()) throw InputError("the bake's folder has no name; give one with --out");
  require_room();
}

void BakeFolder::require_room() const {
  if (holds_bake(folder_) && earlier_ == EarlierBake::refuse) {
    throw InputError(fmt::format(
        "{} already holds a bake; replace it with --overwrite, or choose another folder with --out", folder_.string()));
  }
  require_free(folder_, planned_);
  if (holds_bake(folder_) && earlier_ == EarlierBake::keep_as_previous) {
    require_free(previous_of(folder_), listed_files(folder_));
  }
}

void BakeFolder::open() {
  on_disk([this] {
    fs::create_directories(folder_);
    lock_ = lock_folder(folder_);
    require_room();  // Another run may have come and gone while this one was being set up.
    if (holds_bake(folder_) && earlier_ == EarlierBake::keep_as_previous) move_bake(folder_, previous_of(folder_));
    remove_bake(folder_);
  });
  write_file(folder_ / list_name, "");
}

fs::path BakeFolder::claim(const std::string& name) const {
  std::ostringstream line;
  line << std::quoted(name) << '\n';
  append_lines(folder_ / list_name, line.str());
  on_disk([&] { fs::create_directories(path_of(name).parent_path()); });
  return path_of(name);
}

}  // namespace upwell::io
