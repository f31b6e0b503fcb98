#include "io/export/export_folder.hpp"

#include <iomanip>

#include "base/utf8_path.hpp"
#include "upwell/error.hpp"

namespace upwell::io {

ExportFolder::ExportFolder(const fs::path& folder, const std::vector<std::string>& planned)
    : folder_(folder), list_(list_of_exports(folder)), planned_(planned.begin(), planned.end()) {
  if (folder.empty()) throw InputError("the export's folder has no name; give one with --out");
  on_disk([&] { list_.require_free(planned); });
  earlier_ = list_.names();
}

fs::path ExportFolder::claim(const std::string& name) const {
  if (!earlier_.contains(name)) return list_.claim(name);
  on_disk([&] { fs::create_directories((folder_ / name).parent_path()); });
  return folder_ / name;
}

void ExportFolder::remove_others(const std::string& subfolder) const {
  std::set<std::string> names = list_.names();
  const auto is_other = [&](const std::string& name) {
    return name.starts_with(subfolder + '/') && earlier_.contains(name) && !planned_.contains(name);
  };
  for (const std::string& name : names) {
    if (!is_other(name)) continue;
    const fs::path path = folder_ / utf8_path(name);
    on_disk([&] { fs::remove(path), fs::remove(unfinished(path)); });
    std::error_code not_empty;
    if (!fs::is_symlink(path.parent_path(), not_empty)) fs::remove(path.parent_path(), not_empty);
  }
  // A name that stayed on the list would pass off a later file of the user's as Upwell's.
  if (std::erase_if(names, is_other) == 0) return;
  write_file(list_.path(), [&names](std::ostream& out) {
    for (const std::string& name : names) out << std::quoted(name) << '\n';
  });
}

}  // namespace upwell::io
