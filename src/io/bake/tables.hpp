/// The text of a bake's CSV files and its report.json.
#pragma once

#include <span>
#include <string>

#include "upwell/io.hpp"

namespace upwell::io {

std::string frames_header(const Scene& scene);
std::string frames_row(const Scene& scene, int frame, const FrameStats& stats);

std::string probes_header(const Scene& scene);
std::string probes_rows(std::span<const ProbeSample> samples);

/// A row for each named solid that moves.
std::string bodies_header();
std::string bodies_rows(const Scene& scene, const FrameStats& stats);

/// A row for each solid that moves, by its place in the scene, since it may have no name.
std::string poses_header();
std::string poses_rows(int frame, const FrameStats& stats);

/// For each sample, a row for each named solid and then one for "domain".
std::string loads_header();
std::string loads_rows(const Scene& scene, std::span<const LoadSample> samples);

/// `status` is "done", "interrupted" or "failed".
std::string report_json(const Device& device, const BakeResult& result, const std::string& status,
                        const std::vector<std::string>& warnings);
/// Whether there is such a report, and its status is "done".
bool reports_done(const std::filesystem::path& report);

}  // namespace upwell::io
