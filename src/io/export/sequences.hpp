/// What each format writes for a range of frames.
#pragma once

#include "io/files.hpp"
#include "upwell/export.hpp"

namespace upwell::io {

/// Numbered files of one kind.
struct Sequence {
  /// Within the export's folder, before and after the number.
  std::string prefix, ending;
  std::function<void(const fs::path& path, const Frame& frame, double time)> save;
  /// The name of the VTK time series that lists it, if one does.
  std::string series;
  /// What it shows never changes, so the first frame's file serves for all.
  bool still = false;

  std::string file(const ExportedFrames& frames, int frame) const;
};

/// USD has none. They refer to the bake. Throws an `InputError` if it or this build lacks what a format needs.
std::vector<Sequence> sequences_of(const BakeReader& bake, const ExportedFrames& frames, const ExportOptions& options);

/// Lists the frames of all sequences in that `series`, by their simulated times.
void save_series(const fs::path& path, const std::string& series, const std::vector<Sequence>& sequences,
                 const BakeReader& bake, const ExportedFrames& frames);

}  // namespace upwell::io
