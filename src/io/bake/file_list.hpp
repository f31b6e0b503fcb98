#pragma once

#include <memory>
#include <set>
#include <span>

#include "io/files.hpp"

namespace upwell::io {

/// A file that names those which Upwell has written into a folder. No others are ever replaced, moved or removed.
/// Several processes may add to it at once.
class FileList {
 public:
  FileList(fs::path folder, const char* name) : folder_(std::move(folder)), name_(name) {}

  fs::path path() const { return folder_ / name_; }
  /// A name that leads out of the folder is none of them.
  std::set<std::string> names() const;

  /// Throws an `InputError` if a file of the user's has one of these names.
  void require_free(std::span<const std::string> wanted) const;
  /// Lists a file, makes its folder, and returns its path.
  fs::path claim(const std::string& name) const;
  /// Waits until no other process or thread holds this name, and holds it for as long as the result lives. Two that
  /// wrote one file at once would share its unfinished copy.
  std::shared_ptr<void> hold(const std::string& name) const;

  /// Also this list, and the folders below it that are left empty.
  void remove_files() const;
  /// Into the folder of another list, which becomes a copy of this one.
  void move_files(const FileList& to) const;

 private:
  std::shared_ptr<void> lock(std::uint32_t number) const;

  fs::path folder_;
  const char* name_;
};

inline FileList list_of_bake(fs::path folder) { return {std::move(folder), "upwell-files.txt"}; }
inline FileList list_of_pictures(fs::path folder) { return {std::move(folder), "upwell-pictures.txt"}; }

}  // namespace upwell::io
