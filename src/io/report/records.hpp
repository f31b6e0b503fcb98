/// What a bake's tables and its report.json say, thinned for plots.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <stop_token>

#include "io/files.hpp"
#include "io/report/series.hpp"
#include "upwell/scene.hpp"

namespace upwell::io {

struct ProbeRecord {
  std::string name;
  /// None for a column that the scene does not explain.
  std::optional<ProbeKind> kind;
  Series readings;
};

struct LoadRecord {
  std::string name;
  /// Along x, y and z, and then the length.
  std::array<Series, 4> force;
  std::array<Series, 4> torque;
};

/// report.json, which a run writes as it ends.
struct RunRecord {
  /// As there, or "running" or "stopped" for a run that has not written it.
  std::string status;
  std::string version;
  std::string backend;
  std::string device;
  int threads = 0;
  double surface_seconds = 0;
  std::map<std::string, double> stage_seconds;
  std::vector<std::string> warnings;
};

struct Records {
  RunRecord run;
  int frames = 0;
  /// The last frame's time. Rows after it are of a frame that is not whole, and are left out.
  double end = 0;
  /// By the columns of frames.csv. The sums are over all frames.
  std::map<std::string, Series> by_frame;
  std::map<std::string, double> sums;
  std::vector<ProbeRecord> probes;
  std::vector<LoadRecord> loads;
  /// What could not be read.
  std::vector<std::string> gaps;
};

/// Takes what it can from files that are damaged or missing. After a stop, the result is incomplete.
Records read_records(const fs::path& folder, const Scene& scene, const std::stop_token& stop);

}  // namespace upwell::io
