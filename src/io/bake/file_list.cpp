#include "io/bake/file_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <vector>

#include "base/utf8_path.hpp"
#include "io/bake/folder_lock.hpp"
#include "io/csv/csv_rows.hpp"
#include "upwell/error.hpp"

namespace upwell::io {

std::set<std::string> FileList::names() const {
  std::set<std::string> names;
  std::ifstream file(path(), std::ios::binary);
  std::istringstream list(decoded_text({std::istreambuf_iterator(file), {}}));
  for (std::string name; list >> std::quoted(name);) {
    const fs::path plain = utf8_path(name).lexically_normal();
    if (!plain.has_root_path() && plain.has_filename() && *plain.begin() != ".." && plain != ".") names.insert(name);
  }
  return names;
}

void FileList::require_free(std::span<const std::string> wanted) const {
  if (is_taken(folder_) && !fs::is_directory(folder_)) {
    throw InputError(fmt::format("{} is not a folder; choose another with --out", folder_.string()));
  }
  // The list is read last: another process may be adding files, and lists each before it writes it.
  std::vector<std::string> taken;
  std::ranges::copy_if(wanted, std::back_inserter(taken),
                       [this](const std::string& name) { return is_taken(folder_ / utf8_path(name)); });
  const std::set<std::string> own = names();
  for (const std::string& name : taken) {
    if (own.contains(name)) continue;
    throw InputError(
        fmt::format("{} is in the way, and is not listed as Upwell's; move it, or choose another folder with --out",
                    (folder_ / utf8_path(name)).string()));
  }
}

fs::path FileList::claim(const std::string& name) const {
  on_disk([&] { fs::create_directories((folder_ / utf8_path(name)).parent_path()); });
  // On a network file system, appending is no single step.
  const std::shared_ptr<void> appending = lock(0);
  std::ostringstream line;
  line << std::quoted(name) << '\n';
  append_lines(path(), line.str());
  return folder_ / utf8_path(name);
}

std::shared_ptr<void> FileList::hold(const std::string& name) const {
  return lock(static_cast<std::uint32_t>(std::hash<std::string>()(name)) | 1U);
}

std::shared_ptr<void> FileList::lock(std::uint32_t number) const {
  std::shared_ptr<void> held;
  on_disk([&] {
    fs::create_directories(folder_);
    held = wait_for_lock(path(), number);
  });
  return held;
}

void FileList::remove_files() const {
  for (const std::string& name : names()) {
    fs::remove(folder_ / utf8_path(name));
    fs::remove(unfinished(folder_ / utf8_path(name)));
    std::error_code not_empty;
    for (fs::path parent = utf8_path(name).parent_path(); !parent.empty(); parent = parent.parent_path()) {
      if (!fs::is_symlink(folder_ / parent)) fs::remove(folder_ / parent, not_empty);
    }
  }
  fs::remove(path());
}

void FileList::move_files(const FileList& to) const {
  to.remove_files();
  fs::create_directories(to.folder_);
  fs::copy_file(path(), to.path());
  for (const std::string& name : names()) {
    if (!is_taken(folder_ / utf8_path(name))) continue;
    fs::create_directories((to.folder_ / utf8_path(name)).parent_path());
    fs::rename(folder_ / utf8_path(name), to.folder_ / utf8_path(name));
  }
}

}  // namespace upwell::io
