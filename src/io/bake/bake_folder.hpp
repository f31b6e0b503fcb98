#pragma once

#include <vector>

#include "io/files.hpp"
#include "upwell/io.hpp"

namespace upwell::io {

/// A bake's folder. It lists every file before writing it, and only listed files are ever moved or removed.
class BakeFolder {
 public:
  /// Changes nothing yet. Throws an `InputError` if the folder holds a bake that must stay, or a file of the user's
  /// under one of the `planned` names.
  BakeFolder(const fs::path& folder, EarlierBake earlier, const std::vector<std::string>& planned);

  /// Makes the folder, and clears an earlier bake out of it.
  void open() const;

  /// Lists a file as this bake's, makes its folder, and returns its path.
  fs::path claim(const std::string& name) const;
  fs::path path_of(const std::string& name) const { return folder_ / name; }

 private:
  fs::path folder_;
  /// Where an earlier bake goes; empty if it is removed.
  fs::path previous_;
};

}  // namespace upwell::io
