#pragma once

#include "base/archive.hpp"
#include "io/checkpoint/records.hpp"
#include "io/files.hpp"
#include "upwell/world.hpp"

namespace upwell::io {

/// What a bake keeps in a checkpoint, beside its world.
struct BakeExtras {
  std::function<void(Archive&)> archive;
  /// Their text is stored under their file names.
  std::vector<fs::path> tables;
};

/// Writes it under its `unfinished` name.
void write_checkpoint(const fs::path& path, const World& world, const BakeExtras& bake = {});

/// A checkpoint that has been read up to its liquid. Errors are as for `load_checkpoint`, and damage is `Damage`.
class Checkpoint {
 public:
  /// `name` is for messages.
  Checkpoint(ByteSource source, std::string name);
  explicit Checkpoint(const fs::path& path);

  Scene scene();
  /// It does not exist unless a bake wrote the checkpoint.
  Archive bake() { return Archive::loading(state_)["bake"]; }
  std::map<std::string, std::string> take_tables() { return std::move(tables_); }

  /// Reads the rest, so it can be called once, and closes the file: Windows cannot replace one that is open.
  World load(const WorldOptions& options);

 private:
  /// Adds the checkpoint's name to what `work` throws.
  template <class Work>
  auto naming(const Work& work) const;

  std::string name_;
  std::unique_ptr<RecordReader> records_;
  SavedState state_;
  std::map<std::string, std::string> tables_;
};

}  // namespace upwell::io
