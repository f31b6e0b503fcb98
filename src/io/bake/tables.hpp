/// The text of frames.csv, probes.csv and report.json.
#pragma once

#include <span>
#include <string>

#include "upwell/io.hpp"

namespace upwell::io {

std::string frames_header();
std::string frames_row(int frame, const FrameStats& stats);

std::string probes_header(const Scene& scene);
std::string probes_rows(std::span<const ProbeSample> samples);

/// `status` is "done", "interrupted" or "failed".
std::string report_json(const Device& device, const BakeResult& result, const std::string& status,
                        const std::vector<std::string>& warnings);

}  // namespace upwell::io
