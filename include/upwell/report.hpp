/// `upwell::io`: a bake as one HTML page that needs no other file (docs/report.md).
#pragma once

#include "upwell/io.hpp"

namespace upwell {

/// Draws a frame of a bake, and returns the bytes of a JPEG or PNG file. It throws an `Error` if it cannot.
using Painter = std::function<std::string(const BakeReader& bake, int frame)>;

struct ReportOptions {
  /// By default report.html in the bake. Only an earlier report is ever replaced.
  std::filesystem::path file;
  /// The most frames to show, up to 100.
  int pictures = 6;
  /// For frames that the bake's render/ lacks, such as `report_painter()` of render.hpp. Without one they are sketched.
  Painter painter;
  /// For what the page had to leave out. The run's own warnings are only on the page.
  std::function<void(const std::string& warning)> on_warning;
};

struct ReportResult {
  std::filesystem::path file;
  /// Nothing was written then.
  bool interrupted = false;
};

/// The bake may be unfinished, failed, damaged or still running.
ReportResult write_report(const std::filesystem::path& bake, const ReportOptions& options = {},
                          const std::stop_token& stop = {});

}  // namespace upwell
