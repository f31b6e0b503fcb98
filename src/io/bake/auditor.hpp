#pragma once

#include "base/archive.hpp"
#include "io/bake/bake_folder.hpp"

namespace upwell::io {

/// Audits a bake's solves, and keeps what it has to write until the bake asks for it.
class Auditor {
 public:
  /// With relaxation every solve is capped, and a snapshot takes about 120 bytes a cell.
  static constexpr int most_snapshots = 20;
  static constexpr const char* table_name = "audit.csv";

  static std::vector<std::string> planned_files();

  void take(const SolveSnapshot& solve);

  /// Writes the rows and snapshots so far, and returns the warnings that they give rise to.
  std::vector<std::string> flush(BakeFolder& folder);
  /// After a flush.
  void archive(Archive& state);

  bool has_table() const { return started_; }
  int solves() const { return solves_; }
  int failures() const { return failures_; }

 private:
  int solves_ = 0;
  int failures_ = 0;
  int snapshots_ = 0;
  bool started_ = false;
  std::string rows_;
  std::vector<std::pair<std::string, SolveSnapshot>> unsaved_;
  std::vector<std::string> warnings_;
};

}  // namespace upwell::io
