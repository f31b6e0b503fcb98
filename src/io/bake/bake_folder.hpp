#pragma once

#include <memory>
#include <set>
#include <vector>

#include "base/utf8_path.hpp"
#include "io/files.hpp"
#include "upwell/io.hpp"

namespace upwell::io {

/// A bake's folder. It lists every file before writing it, and only listed files are ever moved or removed.
class BakeFolder {
 public:
  /// Changes nothing yet. Throws an `InputError` if the folder holds a bake that must stay, or a file of the user's
  /// under one of the `planned` names. A bake that is to be resumed is locked from here on.
  BakeFolder(const fs::path& folder, EarlierBake earlier, std::vector<std::string> planned);

  const fs::path& path() const { return folder_; }
  /// Where `EarlierBake::keep_as_previous` moves a bake.
  fs::path previous_path() const { return fs::path(folder_) += ".previous"; }
  fs::path path_of(const std::string& name) const { return folder_ / utf8_path(name); }
  /// Whether it holds a bake that is to be resumed.
  bool is_resumed() const { return resumed_; }

  /// Makes the folder, locks it for as long as this lives, and clears an earlier bake out of it unless that is resumed.
  /// Throws an `InputError` if another run holds the lock.
  void open();

  /// Lists files as this bake's, and makes their folders. The list is on the disk before they are, so that a loss of
  /// power cannot make them look like the user's.
  void claim(const std::vector<std::string>& names);
  fs::path claim(const std::string& name);

  void append(const std::string& name, std::string_view lines);
  /// A loss of power leaves the earlier file or all of this one.
  void write_durably(const std::string& name, std::string_view bytes);
  /// Returns once all that was claimed or appended to is on the disk.
  void flush();
  /// Removes a file if the run that is resumed had listed it, and returns whether it had.
  bool remove_leftover(const std::string& name);

 private:
  void require_room() const;
  void lock();

  fs::path folder_;
  EarlierBake earlier_;
  std::vector<std::string> planned_;
  std::shared_ptr<void> lock_;
  bool resumed_ = false;
  std::set<std::string> listed_;
  std::set<fs::path> unflushed_;
};

}  // namespace upwell::io
