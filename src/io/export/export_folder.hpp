#pragma once

#include <vector>

#include "io/bake/file_list.hpp"

namespace upwell::io {

inline FileList list_of_exports(fs::path folder) { return {std::move(folder), "upwell-exports.txt"}; }

/// The files of one export, in a folder that may hold others.
class ExportFolder {
 public:
  /// Changes nothing yet. Throws an `InputError` if a file of the user's has one of the `planned` names.
  ExportFolder(const fs::path& folder, const std::vector<std::string>& planned);

  /// Lists a file as Upwell's, makes its folder, and returns its path.
  fs::path claim(const std::string& name) const;

  /// Removes the files in a subfolder that earlier exports wrote, and this one has not planned.
  void remove_others(const std::string& subfolder) const;

 private:
  fs::path folder_;
  FileList list_;
  std::set<std::string> planned_;
  std::set<std::string> earlier_;
};

}  // namespace upwell::io
